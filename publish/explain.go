package publish

import (
	"errors"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
)

// Explain says what to do about an error, in words that the back-office can translate.
func Explain(err error) model.Message {
	fault, isStorage := errors.AsType[*bucket.Error](err)
	_, isProblem := errors.AsType[model.Problem](err)
	if _, isWorded := errors.AsType[model.Message](err); isWorded || isProblem {
		return model.MessageOf(err)
	}
	if !isStorage {
		return model.Say("Something failed that Imprint has no advice for. The details: %s", err.Error())
	}
	fix, known := map[bucket.Cause]model.Message{
		bucket.BadKeys:     model.Say("The storage refused the keys. Check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, then restart Imprint."),
		bucket.Denied:      model.Say("The keys lack a permission. Allow them to read, write, list and delete in this bucket."),
		bucket.NoBucket:    model.Say("The bucket does not exist. Create it, or correct its name in --bucket."),
		bucket.WrongRegion: model.Say("The bucket is in another region. Correct region= in --bucket."),
		bucket.Unreachable: model.Say("The storage cannot be reached. Check the network and endpoint= in --bucket, then try again."),
		bucket.ClockSkew:   model.Say("This server's clock is wrong. Set it right, then try again."),
		bucket.DiskFull:    model.Say("The disk is full. Free some space, then try again."),
		bucket.ReadOnly:    model.Say("The folder cannot be written to. Give Imprint's user write permission there."),
		bucket.Busy:        model.Say("The storage is overloaded or failing. Try again in a minute."),
	}[fault.Cause]
	if !known {
		return model.Say("The storage reported a failure. Check its folder, or its address and its keys, then try again. The details: %s", err.Error())
	}
	return model.Say("%v The details: %s", fix, fault.Err.Error())
}

// passing is a refusal whose cause may go away with nobody's help.
type passing struct{ model.Message }

func (p passing) Unwrap() error { return p.Message }

// mayPass reports whether the same publish could work later. A refusal of its content or its author could not.
func mayPass(err error) bool {
	_, isPassing := errors.AsType[passing](err)
	_, isDisk := errors.AsType[db.Unavailable](err)
	_, isProblem := errors.AsType[model.Problem](err)
	_, isWorded := errors.AsType[model.Message](err)
	return isPassing || isDisk || !isProblem && !isWorded
}
