package web

import (
	"errors"
	"slices"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/views/admin"
)

func (a *App) showEnquiry(r *request) error {
	enquiry, enquiryErr := a.Store.Enquiry(r.Context(), r.id("id"))
	users, usersErr := a.Store.Users(r.Context())
	if err := errors.Join(enquiryErr, usersErr); err != nil {
		return err
	}
	takers := slices.DeleteFunc(users, func(u model.User) bool { return !u.TakesEnquiries() })
	return r.render(admin.Enquiry(admin.EnquiryScreen{Enquiry: enquiry, Takers: takers, Now: a.Store.Now()}))
}
