package model

import (
	"strconv"
	"strings"

	cvss30 "github.com/pandatix/go-cvss/30"
	cvss31 "github.com/pandatix/go-cvss/31"
	cvss40 "github.com/pandatix/go-cvss/40"
)

// Rating is what a CVSS vector comes to.
type Rating struct {
	Vector string
	// Score is the base score in version 3, and the whole vector's in version 4.
	Score float64
	// Severity is one of Severities.
	Severity string
}

// Severities lists the ratings of CVSS, lowest first.
func Severities() []string { return []string{"none", "low", "medium", "high", "critical"} }

// Version is that of CVSS, such as "3.1".
func (r Rating) Version() string { return r.Vector[len("CVSS:"):len("CVSS:3.1")] }

// Points is the score with its one decimal.
func (r Rating) Points() string { return strconv.FormatFloat(r.Score, 'f', 1, 64) }

// Rate scores a vector. It returns nil for one that is wrong.
func Rate(vector string) *Rating {
	var score float64
	if v, err := cvss31.ParseVector(vector); err == nil {
		score = v.BaseScore()
	} else if v, err := cvss30.ParseVector(vector); err == nil {
		score = v.BaseScore()
	} else if v, err := cvss40.ParseVector(vector); err == nil {
		score = v.Score()
	} else {
		return nil
	}
	severity, _ := cvss31.Rating(score) // The scale is the same in all three, and a score is always on it.
	return &Rating{Vector: vector, Score: score, Severity: strings.ToLower(severity)}
}
