package browsertest

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/imprint-cms/imprint/publish/testenv"
)

// runAxe first ends the transitions that a change of theme starts, or it would measure a colour on its way.
const runAxe = `(async () => {
	document.getAnimations().filter((each) => each instanceof CSSTransition).forEach((each) => each.finish());
	const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
	const { violations } = await axe.run({ runOnly: tags, preload: false, resultTypes: ["violations"] });
	return violations.flatMap((rule) => rule.nodes.map((node) =>
		location.pathname + ": " + rule.id + " at " + node.target + ": " + node.failureSummary));
})()`

// Axe checks the open page against WCAG 2.2 AA and axe-core's best practices, in the dark theme
// and then the light one. Each violation fails the test. Without axe-core the test goes on unchecked.
func Axe(t testing.TB, ctx context.Context) {
	t.Helper()
	modules, installed := testenv.OptionalNodeModules(t)
	if !installed {
		t.Log("accessibility is not checked: npm ci --prefix .ci")
		return
	}
	source, err := os.ReadFile(filepath.Join(modules, "axe-core", "axe.min.js"))
	if err != nil {
		t.Fatal(err)
	}
	if !Eval[bool](t, ctx, `"axe" in window`) {
		Eval[bool](t, ctx, string(source)+";true")
	}
	for _, theme := range []string{"dark", "light"} {
		SetTheme(t, ctx, theme)
		for _, violation := range Eval[[]string](t, ctx, runAxe) {
			t.Errorf("axe, %s theme: %s", theme, violation)
		}
	}
}
