package stafftest

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/views/admin"
)

// timeKeys notes how long each key keeps the page busy: from going down until its change is laid out and painted.
// Waiting for the screen's next refresh is left out, since that is no work. A key that had to queue counts that too.
const timeKeys = `window.took = [], addEventListener("keydown", ({ timeStamp }) => {
	let handled = performance.now();
	const observer = new MutationObserver(() => queueMicrotask(() => (handled = performance.now())));
	observer.observe(document.activeElement, { subtree: true, characterData: true, childList: true });
	requestAnimationFrame(() => {
		const frame = performance.now(), channel = new MessageChannel();
		observer.disconnect();
		channel.port1.onmessage = () => took.push(handled - timeStamp + performance.now() - frame);
		channel.port2.postMessage("");
	});
}, true)`

// shortBlocks makes the most elements that a body is likely to have: 2,600 blocks, of which 500 are tables.
const shortBlocks = "## A finding\n\n" +
	"The **print view** loaded an invoice by its number, without checking whose it was. See [the advisory](/en/about/), " +
	"or `GET /invoices/1`. The numbers are consecutive, so one account was enough to read them all.\n\n" +
	"- Reported on the first day\n- Fixed within a week\n\n" +
	"| Version | State |\n|---|---|\n| Four | Affected |\n\n" +
	"```http\nGET /invoices/10482/print HTTP/1.1\n```\n\n"

// BenchmarkTyping types ten keys a second into the middle of a body that is near the limit in both languages.
func BenchmarkTyping(b *testing.B) {
	testenv.VisualEditor(b, admin.HasVisualEditor())
	b.Run("one paragraph", func(b *testing.B) { typeInto(b, adminOfDemo(b), "A body of one paragraph.") })
	b.Run("articles", func(b *testing.B) {
		demo, err := transfer.PlanContent(transfer.FullDemo(), model.Snapshot{}, false)
		must(b, err)
		var articles string
		for _, edit := range demo.Batch.Edits {
			if edit.Item.Kind().Dated() {
				articles += edit.Item.Get("body.en") + "\n\n"
			}
		}
		typeInto(b, adminOfDemo(b), nearTheLimit(articles))
	})
	b.Run("short blocks", func(b *testing.B) { typeInto(b, adminOfDemo(b), nearTheLimit(shortBlocks)) })
}

func nearTheLimit(passage string) string {
	const roomToType = 1000
	return strings.Repeat(passage, (model.MaxBodyBytes-roomToType)/len(passage))
}

func typeInto(b *testing.B, s *staff, body string) {
	s.colleagueSaves("about", "body.en", body)
	s.colleagueSaves("about", "body.pl", body)
	opening := time.Now()
	s.edit("about")
	opened := time.Since(opening)
	middle := s.read(`((blocks) => blocks.findIndex((block, i) => i >= blocks.length >> 1 && block.matches("p:not(:has(img, br))")) + 1)(
		[...document.querySelector(".ProseMirror").children])`)
	s.pointAt(".ProseMirror > :nth-child(" + middle + ")")
	s.read(timeKeys)

	const sentence = "the quick brown fox jumps over a lazy dog "
	pace, typed := time.Tick(100*time.Millisecond), 0
	for b.Loop() {
		<-pace
		s.press(string(sentence[typed%len(sentence)]))
		typed++
	}
	s.save()
	if added := len(s.item("about").Get("body.en")) - len(strings.TrimSpace(body)); added < typed-1 || added > typed {
		b.Fatalf("%d keys added %d bytes", typed, added)
	}
	took := await[[]float64](s, "took")
	slices.Sort(took)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(body)>>10), "KB")
	b.ReportMetric(float64(opened.Milliseconds()), "open-ms")
	b.ReportMetric(took[len(took)/2], "median-ms/key")
	b.ReportMetric(took[len(took)*95/100], "p95-ms/key")
	b.ReportMetric(took[len(took)-1], "worst-ms/key")
}
