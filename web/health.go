package web

import "net/http"

func serveHealth(r *request) error { return r.json(http.StatusOK, map[string]string{"status": "ok"}) }
