package panel

import "net/http"

// safeHeaders go on every response. The policy allows only our own files, and makes the browser
// refuse any attempt to turn a string into markup.
var safeHeaders = map[string]string{
	"Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
	"Cache-Control":                "no-store",
	"Cross-Origin-Opener-Policy":   "same-origin",
	"Cross-Origin-Resource-Policy": "same-origin",
	"Referrer-Policy":              "same-origin",
	"X-Content-Type-Options":       "nosniff",
	"X-Frame-Options":              "DENY",
}

// guard passes on only the requests that are addressed to exactly addr and come from no other site.
// A write must name our origin; browsers leave it out of reads.
func guard(addr string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range safeHeaders {
			w.Header().Set(name, value)
		}
		origin := r.Header.Get("Origin")
		plainRead := origin == "" && (r.Method == http.MethodGet || r.Method == http.MethodHead)
		switch {
		case r.Host != addr:
			http.Error(w, "The panel answers only at its own address. Run `wireface panel` to open it.", http.StatusForbidden)
		case origin != "http://"+addr && !plainRead:
			http.Error(w, "The panel answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
