package model

// formerly holds the earlier wordings, oldest first, of each message that may have been stored and has been reworded.
// A wording must take the same arguments as the one before.
var formerly = map[string][]string{
	"the API versions, resources, service ids and redirects published since must keep working.": {
		"the API versions, service ids and redirects published since must keep working.",
	},
	"%s answers %d. Check that the base URL leads to an edge on this bucket, or to its plain copy.": {
		"%s answers %d. Check that the base URL leads to an edge on this bucket, or to its mirror.",
	},
	"%s serves another document than this release's. Wait a minute for caches, or check that the plain copy reaches the host.": {
		"%s serves another document than this release's. Wait a minute for caches, or check that the mirror reaches the host.",
	},
	"The plain copy already holds %s, which Imprint did not write. Move that file away, or choose an empty target.": {
		"The mirror already holds %s, which Imprint did not write. Move that file away, or choose an empty target.",
	},
	"The plain copy could not be updated: %v": {
		"The mirror could not be updated: %v",
	},
	"The storage failed during the switch, so the outcome is unknown: either the old or the new release is live, whole. Overview and `imprint releases` say which once the storage does; publishing again is safe. %v": {
		"The storage failed during the switch, so either the old or the new release is live, whole. Imprint finds out which when the storage is back; publishing again is safe. %v",
	},
	"Another publish, rollback, check or prune is still running. Try again when it has finished.": {
		"Another publish, rollback, repair or prune is still running. Try again when it has finished.",
	},
}
