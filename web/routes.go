package web

import (
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/auth"
)

// route is one address of the back-office. It is closed to everyone unless it says otherwise.
type route struct {
	Pattern string
	// Role is the least that may use it. Public routes need no sign-in at all.
	Role   model.Role
	Public bool
	// Token routes take a token and no sign-in, and no other route takes one.
	Token bool
	// Shared routes are Public, behind a link's secret.
	Shared bool
	// Sensitive routes ask for the password again.
	Sensitive bool
	// OwnAccount routes stay open to someone who has yet to add a required second factor.
	OwnAccount bool

	handle handler
	// screen is shown again, with the reason and what was typed, when handle refuses.
	screen  handler
	maxBody int64
	// savesText marks an item's form, whose text is kept if a guard stops it.
	savesText bool
	// idle marks what a page asks by itself, which does not count as using a sign-in.
	idle bool
	// signsOut marks the one action that an expired sign-in has already carried out.
	signsOut bool
	// downloadFrom is set on a route that answers with a file, to the screen that offers it.
	downloadFrom string
}

type handler func(*request) error

func public(pattern string, handle handler) route {
	return route{Pattern: pattern, Public: true, handle: handle}
}

func withToken(pattern string, handle handler) route {
	return route{Pattern: pattern, Token: true, handle: handle}
}

func (a *App) shared(pattern string, handle func(*request, sharedDraft) error) route {
	return route{Pattern: pattern, Public: true, Shared: true, handle: a.withShare(handle)}
}

func editor(pattern string, handle handler) route {
	return route{Pattern: pattern, Role: model.Editor, handle: handle}
}

func publisher(pattern string, handle handler) route {
	return route{Pattern: pattern, Role: model.Publisher, handle: handle}
}

func adminOnly(pattern string, handle handler) route {
	return route{Pattern: pattern, Role: model.Admin, handle: handle}
}

func account(pattern string, handle handler) route {
	return route{Pattern: pattern, Role: model.Editor, OwnAccount: true, handle: handle}
}

func (r route) on(screen handler) route {
	r.screen = screen
	return r
}

func (r route) sensitive() route {
	r.Sensitive = true
	return r
}

func (r route) savingText() route {
	r.savesText = true
	return r
}

func (r route) whileIdle() route {
	r.idle = true
	return r
}

func (r route) signingOut() route {
	r.signsOut = true
	return r
}

func (r route) download(screen string) route {
	r.downloadFrom = screen
	return r
}

func (r route) upload(limit int64) route {
	const envelope = 64 << 10
	r.maxBody = limit + envelope
	return r
}

// routes is the whole back-office. Handlers of items also check the role that the item's kind needs.
func (a *App) routes() []route {
	services, images := a.showList(model.KindService), a.showList(model.KindImage)
	return append(a.listRoutes(), []route{
		public("GET /static/{version}/{name}", serveStatic),
		public("GET "+release.HealthPath, serveHealth),
		public("GET /sign-in", a.showSignIn),
		public("POST /sign-in", a.signIn).on(a.showSignIn),
		public("GET /sign-in/code", a.showSecondFactor),
		public("POST /sign-in/code", a.finishSignIn).on(a.showSecondFactor),
		public("POST /sign-in/passkey/options", a.beginPasskeySignIn),
		public("POST /sign-in/passkey", a.signInWithPasskey).on(a.showSignIn),
		public("GET "+auth.LinkPath+"{token}", a.showSetup),
		public("POST "+auth.LinkPath+"{token}", a.useLink).on(a.showSetup),

		a.shared("GET "+auth.SharePath+"{secret}", a.showShared),
		a.shared("GET "+auth.SharePath+"{secret}/{path...}", a.serveSharedPath),
		a.shared("POST "+auth.SharePath+"{secret}", a.commentOnShared).on(a.withShare(a.showShared)),

		withToken("GET /drafts.json", a.exportDrafts),
		withToken("PATCH /drafts.json", a.mergeDrafts),
		withToken("POST /mcp", a.serveMCP),
		withToken("GET /mcp", a.serveMCP), // A client asks for a stream, and must be told that there is none.

		account("POST /sign-out", a.signOut).signingOut(),
		account("GET /account", a.showAccount),
		account("POST /account", a.saveProfile).on(a.showAccount),
		account("POST /account/writing-mode", a.chooseWritingMode),
		account("POST /account/mail", a.chooseMail),
		account("POST /account/password", a.changePassword).on(a.showAccount),
		account("POST /account/sign-ins/{id}/end", a.endSignIn),
		account("POST /account/totp/new", a.showNewTOTP).sensitive(),
		account("POST /account/totp", a.once(a.addTOTP)).sensitive().on(a.showNewTOTP),
		account("POST /account/totp/remove", a.removeTOTP).sensitive(),
		account("POST /account/passkeys/new", a.showNewPasskey).sensitive(),
		account("POST /account/passkeys/options", a.beginPasskey).sensitive(),
		account("POST /account/passkeys", a.addPasskey).sensitive().on(a.showNewPasskey),
		account("POST /account/passkeys/{id}/remove", a.removePasskey).sensitive(),
		account("POST /account/recovery-codes", a.once(a.makeRecoveryCodes)).sensitive(),
		editor("POST /account/tokens", a.once(a.addToken)).sensitive().on(a.showAccount),
		account("POST /account/tokens/{id}/revoke", a.revokeToken),

		editor("/", notFound),
		editor("GET /{$}", a.showHome),
		editor("POST /starter", a.once(a.useStarter)).on(a.showHome),
		editor("GET /images", images),
		editor("POST /images", a.once(a.addToLibrary)).upload(model.MaxImportBytes).on(images),
		editor("POST /selection", a.changeSelection),
		editor("GET /files/{hash}", a.serveFile),
		editor("GET /in-library", a.showInLibrary),
		editor("GET /thumbnail", a.showThumbnail),
		editor("GET /bin", a.showBin),
		editor("GET /unsaved", showKeptTexts),
		editor("POST /unsaved/{id}/restore", a.deciding(a.restoreWithKept)).on(showKeptTexts),
		editor("POST /unsaved/{id}/later", a.deciding(a.setKeptAside)),
		editor("POST /unsaved/{id}/drop", a.deciding(a.dropKept)),

		editor("GET /items/{item}", a.showItem),
		editor("POST /items/{item}", a.saveItem).savingText(),
		editor("POST /items/{item}/presence", a.checkIn).whileIdle(),
		editor("POST /items/{item}/readiness", a.setReadiness).on(a.showItem),
		editor("POST /items/{item}/move", a.moveItem),
		editor("GET /items/{item}/file", a.openFile),
		editor("POST /items/{item}/file", a.replaceInLibrary).upload(model.MaxFileBytes).on(a.showItem),
		editor("GET /items/{item}/delete", showRemoval(a.planDelete)),
		editor("POST /items/{item}/delete", a.deleteItem).on(showRemoval(a.planDelete)),
		editor("GET /items/{item}/discard", showRemoval(a.planDiscard)),
		editor("POST /items/{item}/discard", a.discardItem).on(showRemoval(a.planDiscard)),
		editor("POST /items/{item}/restore", a.restoreRevision).on(a.showHistory),
		editor("POST /items/{item}/revive", a.reviveService).on(services),
		editor("GET /items/{item}/history", a.showHistory),
		editor("GET /items/{item}/compare", a.compareRevisions),
		editor("GET /items/{item}/preview", a.previewItem),
		editor("GET "+publish.PreviewPrefix+"/{path...}", a.previewSite),
		editor("POST /paste", convertPaste),
		editor("GET /search", a.showSearch),
		editor("GET /search/matches", a.showMatches),

		editor("GET /items/{item}/review", a.showItemReview),
		editor("POST /items/{item}/requests", a.askForReview).on(a.showItemReview),
		editor("POST /items/{item}/requests/{id}/withdraw", a.withdrawRequest),
		editor("POST /items/{item}/verdict", a.giveVerdict).on(a.showItemReview),
		editor("POST /items/{item}/comments", a.addComment).on(a.showItemReview),
		editor("POST /items/{item}/comments/{id}", a.resolveComment).on(a.showItemReview),
		editor("POST /items/{item}/shares", a.once(a.shareItem)).on(a.showItemReview),
		editor("POST /items/{item}/shares/{id}/advance", a.advanceShare),
		editor("POST /items/{item}/shares/{id}/revoke", a.revokeShare),
		editor("GET "+admin.ApprovalsURL, a.showApprovals),
		editor("POST "+admin.ApprovalsURL, a.approveTicked).on(a.showApprovals),

		editor("GET /translations", a.showTranslations),
		editor("GET /transfer", a.showTransfer),
		editor("GET /transfer/content", a.exportContent).download("/transfer"),
		editor("GET /transfer/archive", a.exportArchive).download("/transfer"),
		editor("POST /transfer/content", a.uploadContent).upload(model.MaxBrowserContentBytes).on(a.showTransfer),
		editor("GET /transfer/translations", a.exportTranslations).download("/transfer"),
		editor("POST /transfer/translations", a.uploadTranslations).
			upload(model.MaxBrowserImportBytes).on(a.showTransfer),
		editor("GET /transfer/uploads/{key}", a.previewUpload).on(a.showTransfer),
		editor("POST /transfer/uploads/{key}", a.once(a.applyUpload)).on(a.previewOrTransfer),
		editor("GET /transfer/undo/{id}", a.showUndo),
		editor("POST /transfer/undo/{id}", a.undoImport).on(a.showUndo),
		editor("GET /move", a.showMove),
		editor("POST /move", a.uploadOldSite).upload(model.MaxBrowserContentBytes).on(a.showMove),
		editor("GET /move/uploads/{key}", a.showSections).on(a.showMove),
		editor("POST /move/uploads/{key}", a.once(a.chooseSections)).on(a.showMove),
		editor("GET /move/uploads/{key}/preview", a.previewMove).on(a.showMove),
		editor("POST /move/uploads/{key}/preview", a.once(a.applyMove)).on(a.previewOrMove),
		editor("POST /move/to-do", a.tickToDos).on(a.showMove),

		editor("GET /review", a.showReview),
		editor("POST /review", a.saveReview).on(a.showReview),
		editor("POST /review/checks", a.checkReview),
		editor("GET /releases", a.showReleases),
		editor("GET /releases/compare", a.compareReleases),
		editor("GET /releases/{number}", a.showRelease),
		editor("GET /jobs/{key}", a.showJob),
		publisher("POST /publish", a.publish).on(a.showReview),
		publisher("POST /schedules", a.once(a.schedule)).on(a.showReview),
		publisher("POST /schedules/{id}/cancel", a.cancelSchedule).on(a.showHome),
		publisher("POST /schedules/retry", a.tryNow).on(a.showHome),
		publisher("POST /clock", a.trustClock).on(a.showHome),
		publisher("GET /releases/{number}/rollback", a.showRollback),
		publisher("POST /releases/{number}/rollback", a.rollBack).on(a.showRollback),
		publisher("POST /releases/retry", a.retryDelivery).on(a.showReleases),

		editor("GET "+admin.ReadersURL, a.showReaders),
		editor("GET "+admin.NewRedirectURL, a.showNewRedirect),
		editor("POST "+admin.NewRedirectURL, a.addRedirect).on(a.showNewRedirect),
		publisher("GET /enquiries", a.showEnquiries),
		publisher("POST /enquiries", a.handleEnquiries),
		publisher("GET /enquiries.csv", a.exportEnquiries).download("/enquiries"),
		publisher("GET /enquiries/{id}", a.showEnquiry),
		publisher("GET /enquiries/erase", a.showErase),
		publisher("POST /enquiries/erase", a.eraseEnquiries),
		publisher("POST /enquiries/collect", a.collectNow),

		adminOnly("GET "+admin.AppearanceURL, a.showAppearance),
		adminOnly("GET /versions", a.showVersions),
		adminOnly("POST /versions/{version}/{verb}", a.changeVersion).on(a.showVersions),
		adminOnly("GET /retired/{service}", a.showWithdraw),
		adminOnly("POST /retired/{service}", a.withdrawService).sensitive(),
		adminOnly("GET /hosting", a.showHosting),
		adminOnly("POST /hosting", a.testConnection),
		adminOnly("POST /hosting/pruning", a.choosePruning),
		adminOnly("POST /hosting/enquiry", a.once(a.sendTestEnquiry)).on(a.showHosting),
		adminOnly("POST /hosting/mail", a.once(a.sendTestMail)).on(a.showHosting),
		adminOnly("GET /backups", a.showBackups),
		adminOnly("POST /backups", a.takeBackup).on(a.showBackups),
		adminOnly("GET /users", a.showUsers),
		adminOnly("POST /users", a.once(a.inviteUser)).sensitive().on(a.showUsers),
		adminOnly("POST /users/second-factor", a.requireSecondFactor).sensitive().on(a.showUsers),
		adminOnly("POST /users/approval", a.requireApproval).sensitive().on(a.showUsers),
		adminOnly("POST /users/{id}/{verb}", a.once(a.changeUser)).sensitive().on(a.showUsers),
		adminOnly("GET /audit", a.showAudit),
		adminOnly("GET /audit.csv", a.exportAudit).download("/audit"),
	}...)
}

// listRoutes lists and creates the items of each kind that staff write, as at /services.
func (a *App) listRoutes() []route {
	var routes []route
	for _, kind := range model.Kinds() {
		if kind.Many() && !kind.InLibrary() {
			path, list := admin.ListURL(kind), a.showList(kind)
			create := a.once(a.createItem(kind))
			routes = append(routes, editor("GET "+path, list), editor("POST "+path, create).on(list))
		}
	}
	return routes
}
