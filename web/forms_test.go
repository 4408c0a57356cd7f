package web_test

import (
	"fmt"
	"net/http"
	"time"

	"github.com/imprint-cms/imprint/db/model"
)

// workingForms gives, for each route, the way to send its form so that it works. n makes names unique.
func workingForms(b *browser, n int) map[string]func() answer {
	name, email := fmt.Sprint("n", n), fmt.Sprintf("admin%d@example.com", n)
	// The script does what has to come first.
	script := b.copyOf(b)
	script.header = http.Header{}
	file := fmt.Sprintf(`{"format": 1, "pages": [{"id": %[1]q, "title": {"en": %[1]q}}]}`, name)
	newPage := func() string {
		script.post(script.preview("/transfer/content", "a.json", file))
		return name
	}
	press := func(on answer, label string) answer { return b.postForm(on.button(label)) }
	kept := func(label string) answer {
		form := script.edit(newPage()).button("Save draft")
		script.act(name, "delete")
		return press(script.submit(form.Set("title.en", "Late")), label)
	}
	retire := func() {
		script.post("/services", "title", name)
		script.save(name, "name.pl", name, "summary.en", name, "summary.pl", name, "category", "advisory")
		script.follow(script.post("/publish", "change", b.tick(name)))
		script.save(name, "hidden", "true")
		script.follow(script.post("/publish", "change", b.tick(name)))
	}
	colleague := func() string { return fmt.Sprint(b.addUser(name+"@example.com", model.Editor).ID) }
	comment := func() answer {
		return script.submit(script.reviewOf(newPage()).button("Add the comment").Set("comment", name))
	}
	return map[string]func() answer{
		"POST /sign-in": func() answer { return b.signInAs(email, password) },
		"POST /sign-in/code": func() answer {
			_, codes := script.addAuthenticator()
			b.signInAs(email, password)
			return b.enter(codes[0])
		},
		"POST /setup/{token}": func() answer {
			link := script.post("/users", "email", name+"@example.com", "role", "editor").find(`(/setup/\w+)`)
			return b.post(link, "name", name, "password", password)
		},
		"POST /sign-out": func() answer { return b.post("/sign-out") },
		"POST /account":  func() answer { return b.post("/account", "name", name) },
		"POST /account/password": func() answer {
			return b.post("/account/password", "current-password", password, "password", otherPassword)
		},
		"POST /account/sign-ins/{id}/end": func() answer {
			b.browser().signInAs(email, password)
			return b.post(b.open("/account").find(`action="(/account/sign-ins/\d+/end)"`))
		},
		"POST /account/writing-mode": func() answer { return b.post("/account/writing-mode", "mode", "markdown") },
		"POST /account/totp/new":     func() answer { return b.post("/account/totp/new") },
		"POST /account/totp": func() answer {
			secret := script.post("/account/totp/new").find(`name="secret" value="(\w+)"`)
			return b.post("/account/totp", "secret", secret, "code", b.code(secret))
		},
		"POST /account/totp/remove":    func() answer { script.addAuthenticator(); return b.post("/account/totp/remove") },
		"POST /account/recovery-codes": func() answer { script.addAuthenticator(); return b.post("/account/recovery-codes") },

		"POST /services":     func() answer { return b.post("/services", "title", name) },
		"POST /pages":        func() answer { return b.post("/pages", "title", name) },
		"POST /posts":        func() answer { return b.post("/posts", "title", name) },
		"POST /advisories":   func() answer { return b.post("/advisories", "title", name) },
		"POST /case-studies": func() answer { return b.post("/case-studies", "title", name) },
		"POST /people":       func() answer { return b.post("/people", "title", name) },
		"POST /selection":    func() answer { return b.post("/selection", "do", "hide", "selected", b.selected(newPage())) },
		"POST /items/{item}/file": func() answer {
			script.upload("/images", name+".txt", "Old")
			return b.upload("/items/"+b.id(name+".txt")+"/file", "new.txt", "New")
		},
		"POST /images":                 func() answer { return b.upload("/images", "a.png", picture(b.T, 10)) },
		"POST /unsaved/{id}/restore":   func() answer { return kept("Restore it, with") },
		"POST /unsaved/{id}/later":     func() answer { return kept("Keep it for later") },
		"POST /unsaved/{id}/drop":      func() answer { return kept("Drop my text") },
		"POST /items/{item}":           func() answer { return b.save("about", "title.en", name) },
		"POST /items/{item}/readiness": func() answer { return press(b.edit(newPage()), "Not ready") },
		"POST /items/{item}/move":      func() answer { return b.act("about", "move", "direction", "down") },
		"POST /items/{item}/delete":    func() answer { return b.act(newPage(), "delete") },
		"POST /items/{item}/discard":   func() answer { b.save("about", "title.en", name); return b.act("about", "discard") },
		"POST /items/{item}/restore":   func() answer { script.act(newPage(), "delete"); return press(b.open("/bin"), "Restore") },
		"POST /items/{item}/revive":    func() answer { retire(); return b.act(name, "revive") },

		"POST /transfer/content":       func() answer { return b.upload("/transfer/content", "a.json", file) },
		"POST /transfer/translations":  func() answer { return b.upload("/transfer/translations", "a.csv", "key,pl\npage.about.title,Inny\n") },
		"POST /transfer/uploads/{key}": func() answer { return press(b.previewContent(file), "Import into") },
		"POST /transfer/undo/{id}": func() answer {
			newPage()
			return press(b.open(b.open("/transfer").find(`href="(/transfer/undo/\d+)"`)), "Undo the import")
		},

		"POST /move": func() answer { return b.upload("/move", "old.xml", oldSite(name, "Text.")) },
		"POST /move/uploads/{key}": func() answer {
			return press(b.follow(b.upload("/move", "old.xml", oldSite(name, "Text."))), "Show what would change")
		},
		"POST /move/uploads/{key}/preview": func() answer { return press(b.previewMove(oldSite(name, "Text.")), "Import into") },
		"POST /move/to-do": func() answer {
			return press(b.submit(b.previewMove(oldSite(name, "Text.")).button("Import into")), "Tick off")
		},

		"POST /review":    func() answer { return b.post("/review", "note", name) },
		"POST /publish":   func() answer { return b.post("/publish", "change", b.tick(newPage())) },
		"POST /schedules": func() answer { return b.post("/schedules", "change", b.tick(newPage()), "at", "2030-01-01T09:00") },
		"POST /schedules/{id}/cancel": func() answer {
			return press(script.schedule(newPage(), "2030-01-01T09:00"), "Cancel")
		},
		"POST /releases/{number}/rollback": func() answer { return press(b.open("/releases/1/rollback"), "Roll back now") },
		"POST /releases/retry":             func() answer { return b.post("/releases/retry") },

		"POST /items/{item}/requests": func() answer { return b.act(newPage(), "requests", "reviewer", colleague()) },
		"POST /items/{item}/requests/{id}/withdraw": func() answer {
			return press(script.follow(script.act(newPage(), "requests", "reviewer", colleague())), "Withdraw")
		},
		"POST /items/{item}/verdict": func() answer {
			b.signIn(model.Editor).post("/pages", "title", name)
			return press(b.reviewOf(name), "Approve")
		},
		"POST /approvals": func() answer {
			b.signIn(model.Editor).post("/pages", "title", name)
			return b.post("/approvals", "approved", b.tick(name)+" ready")
		},
		"POST /items/{item}/comments":      func() answer { return b.act("about", "comments", "comment", name) },
		"POST /items/{item}/comments/{id}": func() answer { return press(comment(), "Resolve") },
		"POST /items/{item}/shares":        func() answer { return b.act("about", "shares", "recipient", name, "days", "7") },
		"POST /items/{item}/shares/{id}/revoke": func() answer {
			script.share(newPage())
			return press(b.reviewOf(name), "Revoke")
		},
		"POST /items/{item}/shares/{id}/advance": func() answer {
			script.share("about")
			script.withToken(name).patchAbout(name)
			return press(b.reviewOf("about"), "I have read it: show the new text")
		},
		"POST /shared/{secret}":            func() answer { return b.post(script.share("about"), "name", name, "comment", name) },
		"POST /account/tokens":             func() answer { return b.post("/account/tokens", "token-name", name, "days", "7") },
		"POST /account/tokens/{id}/revoke": func() answer { script.withToken(name); return press(b.open("/account"), "Revoke") },
		"POST /users/approval":             func() answer { return b.post("/users/approval") },

		"POST /account/mail":      func() answer { return b.post("/account/mail", "topic", "enquiry") },
		"POST /readers/redirect":  func() answer { return b.post("/readers/redirect", "from", "/"+name, "page", "/en/") },
		"POST /enquiries":         func() answer { return press(b.open(b.openInbox().enquire("name", name)), "Take in hand") },
		"POST /enquiries/collect": func() answer { return b.post("/enquiries/collect") },
		"POST /enquiries/erase": func() answer {
			return press(b.submit(b.open(b.openInbox().enquire("name", name)).button("Erase")), "Erase for good")
		},
		"POST /hosting/enquiry": func() answer { b.openInbox(); return b.post("/hosting/enquiry") },
		"POST /hosting/mail":    func() answer { return b.post("/hosting/mail") },

		"POST /versions/{version}/{verb}": func() answer { return b.post("/versions/v2/enable") },
		"POST /retired/{service}":         func() answer { retire(); return b.post("/retired/" + name) },
		"POST /hosting":                   func() answer { return b.post("/hosting") },
		"POST /hosting/pruning":           func() answer { return b.post("/hosting/pruning", "pruning", "off") },
		"POST /schedules/retry":           func() answer { return b.post("/schedules/retry") },
		"POST /clock":                     func() answer { return b.post("/clock", "shown", b.now().Format(time.DateOnly)) },
		"POST /backups":                   func() answer { return b.post("/backups") },
		"POST /users":                     func() answer { return b.post("/users", "email", name+"@example.com", "role", "editor") },
		"POST /users/second-factor":       func() answer { return b.post("/users/second-factor") },
		"POST /users/{id}/{verb}": func() answer {
			return b.post(fmt.Sprintf("/users/%d/reset", b.addUser(name+"@example.com", model.Editor).ID))
		},
	}
}
