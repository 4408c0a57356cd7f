package model

import (
	"regexp"
	"strings"
)

// CrawlerToken is a crawler's name in robots.txt.
const CrawlerToken Type = 20

var _ = declareType(CrawlerToken, typeRule{parse: inAnyField(parseCrawler)})

var crawlerPattern = regexp.MustCompile(`^[A-Za-z_-]+$`)

func parseCrawler(typed string) (string, Message) {
	for _, known := range AICrawlers() {
		if strings.EqualFold(known, typed) {
			return known, Message{}
		}
	}
	if !crawlerPattern.MatchString(typed) {
		return "", Say("Enter the crawler's name with only letters, hyphens and underscores, such as GPTBot.")
	}
	return typed, Message{}
}
