//go:build linux

package main

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// find returns a program on PATH or where `go install` puts it, or "".
func find(name string) string {
	home, _ := os.UserHomeDir()
	for _, candidate := range []string{name, filepath.Join(home, "go", "bin", name)} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	return ""
}

func (b *bench) command(env []string, args ...string) *exec.Cmd {
	command := exec.CommandContext(b.ctx, args[0], args[1:]...)
	// Nothing of the user's own AWS, rclone or Imprint set-up may steer a benchmark.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(variable string) bool {
		prefix, _, found := strings.Cut(variable, "_")
		return found && (prefix == "AWS" || prefix == "RCLONE" || prefix == "IMPRINT")
	}), append(env, "AWS_EC2_METADATA_DISABLED=true")...)
	return command
}

func (b *bench) output(env []string, args ...string) (string, error) {
	output, err := b.command(env, args...).CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return string(output), nil
}

// cost is what one whole process took.
type cost struct {
	time      time.Duration
	megabytes int
}

// measureHelper runs a command from a fresh, small process: Linux counts a parent's peak memory towards its child's.
const measureHelper = "-as-measure"

func measure(args []string) error {
	command := exec.Command(args[0], args[1:]...)
	started := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	fmt.Println(int64(time.Since(started)), command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss>>10)
	return nil
}

func (b *bench) cost(env []string, args ...string) (c cost, err error) {
	self, err := os.Executable()
	if err != nil {
		return c, err
	}
	syscall.Sync() // What the last command left unwritten is not this one's to pay for.
	output, err := b.output(env, append([]string{self, measureHelper}, args...)...)
	if err == nil {
		_, err = fmt.Sscan(output, &c.time, &c.megabytes)
	}
	return c, err
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// daemon is a server in a process of its own.
type daemon struct {
	command *exec.Cmd
	url     string
}

// start runs a server with the arguments made for a free address, and waits until it listens.
func (b *bench) start(env []string, arguments func(address string) []string) (daemon, error) {
	address, err := freeAddress()
	if err != nil {
		return daemon{}, err
	}
	d := daemon{b.command(env, arguments(address)...), "http://" + address}
	if err := d.command.Start(); err != nil {
		return d, err
	}
	for range 500 {
		if connection, err := net.Dial("tcp", address); err == nil {
			return d, connection.Close()
		}
		time.Sleep(20 * time.Millisecond)
	}
	d.stop()
	return d, fmt.Errorf("%s did not start", d.command)
}

func (d daemon) stop() {
	_ = d.command.Process.Signal(syscall.SIGTERM)
	_ = d.command.Wait()
}

// megabytes reads VmRSS, or VmHWM for the peak.
func (d daemon) megabytes(field string) int {
	status := fmt.Sprintf("/proc/%d/status", d.command.Process.Pid)
	kilobytes, _ := strconv.Atoi(strings.TrimSuffix(procField(status, field), " kB"))
	return kilobytes >> 10
}

func procField(path, name string) string {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return "unknown"
}

func writeFiles(dir string, files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			return err
		}
	}
	return nil
}
