package worker

import (
	"embed"
	"regexp"
)

//go:embed script/*.js
var modules embed.FS

const (
	scriptName = "worker.js"
	// scriptMark opens every version of the script.
	scriptMark = "// Imprint's edge as a Cloudflare Worker."
	scriptHead = scriptMark + " `imprint worker` replaces this file.\n//\n" +
		"// It answers from R2 as `imprint edge` does from any bucket. Compression is left to Cloudflare.\n"
)

// linking is what ties the modules to each other. The default export and the classes stay: the runtime needs them.
var linking = regexp.MustCompile(`(?m)^.*import \{.*\} from "\./.*\n|^export (const |function |async )`)

// joinScript makes one file of the modules, so that a deployment needs no bundler. They then share
// one scope: their top-level names must differ, and none may use another while it loads.
func joinScript() ([]byte, error) {
	entries, err := modules.ReadDir("script")
	if err != nil {
		return nil, err
	}
	script := []byte(scriptHead)
	for _, entry := range entries {
		module, err := modules.ReadFile("script/" + entry.Name())
		if err != nil {
			return nil, err
		}
		script = append(append(script, '\n'), linking.ReplaceAll(module, []byte("$1"))...)
	}
	return script, nil
}
