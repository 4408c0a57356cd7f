//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"time"
)

const cataloguePath = "/api/v1/services.json"

// answer is a response, for the peers to send too.
type answer struct {
	Header http.Header
	Body   []byte
}

func fetch(address string) (answer, error) {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return answer{}, err
	}
	request.Header.Set("Accept-Encoding", "identity") // As wrk gets it.
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s", address, response.Status)
	}
	response.Header.Del("Date")
	return answer{response.Header, body}, err
}

// bareHelper is the least that net/http can do to send the same bytes and headers.
const bareHelper = "-as-bare"

func serveBare(args []string) error {
	var a answer
	if err := json.Unmarshal([]byte(args[1]), &a); err != nil {
		return err
	}
	return http.ListenAndServe(args[0], http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		maps.Copy(w.Header(), a.Header)
		_, _ = w.Write(a.Body)
	}))
}

type server struct {
	name string
	// arguments is nil for a server that is absent.
	arguments func(address string) []string
}

func (b *bench) edge() error {
	if find("wrk") == "" || find("taskset") == "" || runtime.NumCPU() < 2 {
		absent("The edge", "wrk, taskset or a second core")
		return nil
	}
	data, err := b.newSite("edge", nil)
	if err != nil {
		return err
	}
	if _, err := b.output(nil, b.imprint, "publish", "--data", data); err != nil {
		return err
	}
	ours := server{"imprint edge", func(address string) []string {
		return []string{b.imprint, "edge", "--bucket", filepath.Join(data, "bucket"), "--public-addr", address}
	}}
	servers, err := b.peersOf(ours)
	if err != nil {
		return err
	}
	rates := make([][]float64, len(servers))
	for range b.rounds {
		for i, s := range servers {
			if s.arguments == nil {
				continue
			}
			rate, err := b.throughput(s)
			if err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
			rates[i] = append(rates[i], rate)
		}
	}
	printHeader("Server, one core", "Requests a second", "The edge's ratio to it")
	for i, s := range servers {
		if s.arguments == nil {
			printRow(s.name, "absent", "")
		} else {
			rate := median(rates[i])
			printRow(s.name, fmt.Sprintf("%.0f", rate), fmt.Sprintf("%.2f", median(rates[0])/rate))
		}
	}
	return b.publishUnderLoad(data, ours)
}

// peersOf sets up the other servers to send what the edge sends.
func (b *bench) peersOf(ours server) ([]server, error) {
	running, err := b.start(nil, ours.arguments)
	if err != nil {
		return nil, err
	}
	defer running.stop()
	a, err := fetch(running.url + cataloguePath)
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	encoded, _ := json.Marshal(a)
	root := filepath.Join(b.dir, "static")
	headers := func(format string) string {
		var lines strings.Builder
		for name := range a.Header {
			if name != "Content-Length" && name != "Content-Type" && name != "Etag" {
				fmt.Fprintf(&lines, format, name, a.Header.Get(name))
			}
		}
		return lines.String()
	}
	configured := func(name, program string, config func(address string) string, flags ...string) server {
		if find(program) == "" {
			return server{name: name}
		}
		return server{name, func(address string) []string {
			// Without it the server does not start.
			_ = writeFiles(b.dir, map[string]string{program + ".conf": config(address)})
			return append(append([]string{find(program)}, flags...), filepath.Join(b.dir, program+".conf"))
		}}
	}
	return []server{
		ours,
		{"bare net/http", func(address string) []string {
			return []string{self, bareHelper, address, string(encoded)}
		}},
		configured("Caddy", "caddy", func(address string) string {
			return fmt.Sprintf("{\nadmin off\nauto_https off\npersist_config off\n}\nhttp://%s {\nbind 127.0.0.1\nroot * %s\n%sfile_server\n}\n", address, root, headers("header %s %q\n"))
		}, "run", "--adapter", "caddyfile", "--config"),
		configured("nginx", "nginx", func(address string) string {
			return fmt.Sprintf("daemon off; master_process off; pid %s/nginx.pid; events {}\nhttp { access_log off; open_file_cache max=10; keepalive_requests 1000000; default_type application/json;\nserver { listen %s; root %s;\n%s} }\n",
				b.dir, address, root, headers("add_header %s %q;\n"))
		}, "-e", "stderr", "-c"),
	}, writeFiles(root, map[string]string{cataloguePath: string(a.Body)})
}

func (b *bench) startOnOneCore(s server) (daemon, error) {
	return b.start([]string{"XDG_DATA_HOME=" + b.dir}, func(address string) []string {
		return append([]string{"taskset", "-c", "0"}, s.arguments(address)...)
	})
}

func loadArguments(address string, duration time.Duration) []string {
	seconds := strconv.Itoa(int(duration.Seconds()))
	return []string{"taskset", "-c", "1", "wrk", "-t1", "-c32", "-d" + seconds + "s", address + cataloguePath}
}

// wrkFailures matches the lines that wrk prints only when a request failed.
var (
	wrkRate     = regexp.MustCompile(`Requests/sec:\s+([0-9.]+)`)
	wrkFailures = regexp.MustCompile(`(Non-2xx|Socket errors).*`)
)

func (b *bench) throughput(s server) (float64, error) {
	running, err := b.startOnOneCore(s)
	if err != nil {
		return 0, err
	}
	defer running.stop()
	return b.load(running, 4*time.Second)
}

// load returns the requests a second that a server answers, given more flags for wrk.
func (b *bench) load(running daemon, duration time.Duration, flags ...string) (float64, error) {
	output, err := b.output(nil, append(loadArguments(running.url, duration), flags...)...)
	if err != nil {
		return 0, err
	}
	rate := wrkRate.FindStringSubmatch(output)
	if rate == nil || wrkFailures.MatchString(output) {
		return 0, fmt.Errorf("requests failed:\n%s", output)
	}
	return strconv.ParseFloat(rate[1], 64)
}
