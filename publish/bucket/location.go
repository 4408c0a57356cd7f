package bucket

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Location says where a bucket is. It holds no secret, so it can be stored and shown.
type Location struct {
	// Dir is an absolute path. It is empty for S3.
	Dir string

	Name string
	// Prefix has no slash at either end.
	Prefix string
	// Endpoint is empty for AWS.
	Endpoint string
	Region   string
	// DefaultCredentials turns on the SDK's own chain: profiles, roles, instance metadata.
	DefaultCredentials bool
}

var (
	// A single letter before the colon is a Windows drive.
	schemePattern = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+):/`)
	namePattern   = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9._-]*$`)

	errKeysInURL = errors.New("keys do not belong in a bucket's address: set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY instead")
)

const locationForms = "give a directory or s3://NAME/PREFIX?endpoint=URL&region=REGION"

// ParseLocation reads a directory's path or an s3:// URL. Its errors never repeat the
// text, which may hold a secret that was pasted by mistake.
func ParseLocation(text string) (Location, error) {
	scheme := schemePattern.FindStringSubmatch(strings.TrimSpace(text))
	switch {
	case strings.TrimSpace(text) == "":
		return Location{}, errors.New("the bucket's address is empty: " + locationForms)
	case scheme != nil && strings.EqualFold(scheme[1], "s3"), strings.HasPrefix(text, "s3:"):
		return parseS3(strings.TrimSpace(text))
	case scheme != nil:
		return Location{}, fmt.Errorf("a bucket cannot be a %s: address: %s", scheme[1], locationForms)
	}
	dir, err := filepath.Abs(text)
	if err != nil {
		return Location{}, fmt.Errorf("find the bucket's directory: %w", err)
	}
	return Location{Dir: dir}, nil
}

func parseS3(text string) (Location, error) {
	// A slash in a secret key would hide it from url.Parse.
	if strings.Contains(text, "@") {
		return Location{}, errKeysInURL
	}
	u, err := url.Parse(text)
	if err != nil || !namePattern.MatchString(u.Host) || u.Fragment != "" {
		return Location{}, errors.New(
			"the S3 address needs a bucket's name after s3://, and no port or #: " + locationForms)
	}
	l := Location{Name: u.Host, Prefix: strings.Trim(u.Path, "/")}
	if l.Prefix != "" && checkKey(l.Prefix) != nil {
		return Location{}, errors.New(`the S3 prefix has an empty, "." or ".." part, or a backslash: write it like sites/example`)
	}
	query, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return Location{}, errors.New("the S3 address has parameters that cannot be read: " + locationForms)
	}
	for name, values := range query {
		if err := l.setParameter(name, values[0]); err != nil {
			return Location{}, err
		}
		if len(values) > 1 {
			return Location{}, fmt.Errorf("the S3 address gives %s more than once: keep one", name)
		}
	}
	return l, nil
}

func (l *Location) setParameter(name, value string) (err error) {
	switch lower := strings.ToLower(name); {
	case name == "endpoint" && value != "":
		l.Endpoint, err = parseEndpoint(value)
	case name == "region" && namePattern.MatchString(value):
		l.Region = value
	case name == "credentials" && value == "default":
		l.DefaultCredentials = true
	case value == "" && (name == "endpoint" || name == "region"):
	case name == "region":
		err = errors.New("the S3 region cannot be read: write it like eu-central-1, or auto for R2")
	case name == "credentials":
		err = fmt.Errorf(`credentials can only be "default"; %w`, errKeysInURL)
	case strings.Contains(lower, "key"), strings.Contains(lower, "secret"), strings.Contains(lower, "token"):
		err = errKeysInURL
	default:
		err = fmt.Errorf("the S3 address has an unknown parameter %.16q: use endpoint, region or credentials", name)
	}
	return err
}

func parseEndpoint(text string) (string, error) {
	u, err := url.Parse(text)
	isWeb := err == nil && (u.Scheme == "http" || u.Scheme == "https")
	if !isWeb || u.Hostname() == "" || u.User != nil || strings.ContainsAny(text, "?#") {
		return "", errors.New("the S3 endpoint must be a plain http or https address, like https://s3.example.com")
	}
	host := strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	return u.Scheme + "://" + host + strings.TrimRight(u.EscapedPath(), "/"), nil
}

// IsS3 reports whether the location is S3-compatible storage and not a directory.
func (l Location) IsS3() bool { return l.Name != "" }

// String is the one spelling of the location, which ParseLocation reads back.
func (l Location) String() string {
	if !l.IsS3() {
		return l.Dir
	}
	var query []string
	if l.Endpoint != "" {
		readable := strings.NewReplacer("%3A", ":", "%2F", "/")
		query = append(query, "endpoint="+readable.Replace(url.QueryEscape(l.Endpoint)))
	}
	if l.Region != "" {
		query = append(query, "region="+l.Region)
	}
	if l.DefaultCredentials {
		query = append(query, "credentials=default")
	}
	u := url.URL{Scheme: "s3", Host: l.Name, Path: l.Prefix, RawQuery: strings.Join(query, "&")}
	return strings.ReplaceAll(u.String(), "@", "%40")
}

// Overlaps reports whether one location is the other or lies inside it.
func (l Location) Overlaps(other Location) bool {
	if l.IsS3() || other.IsS3() {
		return l.Name == other.Name && l.service() == other.service() &&
			(underPrefix(l.Prefix, other.Prefix) || underPrefix(other.Prefix, l.Prefix))
	}
	if l.Dir == "" || other.Dir == "" {
		return false
	}
	a, b := resolve(l.Dir), resolve(other.Dir)
	return underDirectory(a, b) || underDirectory(b, a)
}

// service is the same for the usual spellings of one store's endpoint.
func (l Location) service() string {
	_, host, _ := strings.Cut(cmp.Or(l.Endpoint, "https://s3.amazonaws.com"), "://")
	if strings.HasSuffix(host, ".amazonaws.com") {
		return "amazonaws.com"
	}
	return strings.Replace(host, "localhost", "127.0.0.1", 1)
}

func underPrefix(prefix, parent string) bool {
	return parent == "" || strings.HasPrefix(prefix+"/", parent+"/")
}

// underDirectory also compares files, which sees through mounts and letter case.
func underDirectory(path, parent string) bool {
	parentInfo, _ := os.Stat(parent)
	for ; ; path = filepath.Dir(path) {
		if info, _ := os.Stat(path); path == parent || os.SameFile(info, parentInfo) {
			return true
		}
		if path == filepath.Dir(path) {
			return false
		}
	}
}

// resolve follows symbolic links as far as the path exists, a link to nothing yet included.
func resolve(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err == nil {
		return real
	}
	if !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return path
	}
	parent := resolve(filepath.Dir(path))
	path = filepath.Join(parent, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	if real, err := filepath.EvalSymlinks(filepath.Dir(target)); err == nil {
		return filepath.Join(real, filepath.Base(target))
	}
	return filepath.Clean(target)
}

// Open returns the bucket at a location. It makes no network call and creates nothing.
func Open(ctx context.Context, l Location, getenv func(string) string) (Bucket, error) {
	switch {
	case l.IsS3():
		return openS3(ctx, l, getenv, stallTimeout)
	case l.Dir == "":
		return nil, errors.New("no bucket was named: " + locationForms)
	}
	return NewDirectory(l.Dir), nil
}
