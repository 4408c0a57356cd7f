package https

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// Site is what answers at one origin.
type Site struct {
	// Origin is like https://www.example.com.
	Origin  string
	Handler http.Handler
}

// HostOf returns the host of an origin, or says why no certificate could be had for it.
func HostOf(origin string) (string, error) {
	u, err := url.Parse(origin)
	if err != nil || u.Scheme != "https" {
		return "", fmt.Errorf("%s is not an https address: write it like https://www.example.com", origin)
	}
	host := u.Hostname()
	_, notIP := netip.ParseAddr(host)
	if notIP == nil || !strings.Contains(strings.Trim(host, "."), ".") || strings.Contains(host, "_") {
		return "", fmt.Errorf("no certificate can be had for %s: use a domain name, such as www.example.com", host)
	}
	return host, nil
}

// byHost gives each request to answer, with the site that its Host header names.
func byHost(sites []Site, answer func(Site, http.ResponseWriter, *http.Request)) http.Handler {
	named := map[string]Site{}
	for _, site := range sites {
		host, _ := HostOf(site.Origin) // Without one, nothing leads to the site.
		named[host] = site
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host, _, err := net.SplitHostPort(r.Host)
		if err != nil {
			host = r.Host
		}
		site, found := named[strings.ToLower(strings.TrimSuffix(host, "."))]
		if !found || host == "" {
			http.Error(w, "This server has no site of that name.", http.StatusMisdirectedRequest)
			return
		}
		answer(site, w, r)
	})
}

// Route answers HTTPS requests, and tells browsers never to use plain HTTP for that host again.
func Route(sites []Site) http.Handler {
	return byHost(sites, func(site Site, w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Strict-Transport-Security", "max-age=31536000")
		site.Handler.ServeHTTP(w, r)
	})
}

// Redirect answers plain HTTP: the authority's challenges, and anything else with its HTTPS address.
func (c *Certificates) Redirect(sites []Site) http.Handler {
	challenges := c.manager.HTTPHandler(nil)
	return byHost(sites, func(site Site, w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/.well-known/acme-challenge/") {
			r.Host, _ = HostOf(site.Origin) // The manager knows no host with a port.
			challenges.ServeHTTP(w, r)
			return
		}
		http.Redirect(w, r, site.Origin+"/"+strings.TrimPrefix(r.URL.RequestURI(), "/"), http.StatusPermanentRedirect)
	})
}
