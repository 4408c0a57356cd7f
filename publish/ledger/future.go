package ledger

import (
	"maps"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

// withoutTheFuture takes back what a fast clock did: whatever was withdrawn before its sunset is
// served again, and no date of a change lies ahead. A promised sunset stays where it is.
func (l Ledger) withoutTheFuture(now time.Time) Ledger {
	l.Versions, l.Services = maps.Clone(l.Versions), maps.Clone(l.Services)
	for name, version := range l.Versions {
		if withdrawnEarly(version, now) {
			version.Status = release.Deprecated
		}
		version.DeprecatedAt = notAfter(version.DeprecatedAt, now)
		l.Versions[name] = version
	}
	for id, service := range l.Expired {
		if _, served := l.Services[id]; !served && !service.Over(now) {
			l.Services[id] = service
		}
	}
	for id, service := range l.Services {
		service.DeprecatedAt = notAfter(service.DeprecatedAt, now)
		l.Services[id] = service
	}
	if l.securityTooFar(now) {
		l.SecurityExpires = time.Time{}
	}
	return l
}

// inTheFuture allows for a clock that has been set back a little.
func inTheFuture(at, now time.Time) bool { return at.Sub(now) > day }

func notAfter(at, now time.Time) time.Time {
	if inTheFuture(at, now) {
		return now
	}
	return at
}

func withdrawnEarly(version release.VersionPromise, now time.Time) bool {
	return version.Status == release.Withdrawn && inTheFuture(version.SunsetAt, now)
}

func (l Ledger) securityTooFar(now time.Time) bool {
	return inTheFuture(l.SecurityExpires, now.Add(securityLifetime))
}

func (l Ledger) actedEarly(now time.Time) bool {
	for _, version := range l.Versions {
		if withdrawnEarly(version, now) {
			return true
		}
	}
	for _, service := range l.Expired {
		if !service.Over(now) {
			return true
		}
	}
	return l.securityTooFar(now)
}

// expiredBeside lists the services that have gone at their sunset, now or earlier, and are not served.
func (l Ledger) expiredBeside(served map[string]Service) map[string]Service {
	expired := map[string]Service{}
	maps.Copy(expired, l.Expired)
	maps.Copy(expired, l.Services)
	maps.DeleteFunc(expired, func(id string, _ Service) bool {
		_, found := served[id]
		return found
	})
	return expired
}

// KeepsNotices reports whether next gives no new notice, and neither withdraws nor brings back anything that had one.
func (l Ledger) KeepsNotices(next Ledger) bool { return maps.Equal(l.notices(), next.notices()) }

// notices has the sunset of all that is still served under one.
func (l Ledger) notices() map[string]int64 {
	sunsets := map[string]int64{}
	for name, version := range l.Versions {
		if version.Status == release.Deprecated {
			sunsets["version "+name] = version.SunsetAt.Unix()
		}
	}
	for _, service := range l.Retired() {
		sunsets["service "+service.Document.ID] = service.SunsetAt.Unix()
	}
	return sunsets
}
