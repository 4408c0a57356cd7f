package web

import "github.com/imprint-cms/imprint/views/admin"

// pageSize is how many rows a list shows at once.
const pageSize = 50

// window is the part of a list that was asked for, with one row more, which tells if there is a next page.
func (r *request) window() (offset, limit int) {
	return (min(max(r.number("page"), 1), 1e6) - 1) * pageSize, pageSize + 1
}

// paged cuts what was read with window down to a page.
func paged[T any](r *request, rows []T) ([]T, admin.Pager) {
	r.pastTheEnd = len(rows) == 0 && r.number("page") > 1
	return rows[:min(len(rows), pageSize)], admin.Pager{Page: max(r.number("page"), 1), More: len(rows) > pageSize}
}

// pageOf is paged for a list that is in memory whole.
func pageOf[T any](r *request, rows []T) ([]T, admin.Pager) {
	offset, _ := r.window()
	return paged(r, rows[min(offset, len(rows)):])
}
