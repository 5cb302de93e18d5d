package studio

import (
	"cmp"
	"crypto/subtle"
	"net"
	"net/http"
	"strings"
)

// contentPolicy keeps the page from loading from, or talking to, anything but this server.
const contentPolicy = "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP answers a request that comes from this machine, from the studio's own page, with the token.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")

	hasToken := isSecret(r.URL.Query().Get("token"), s.token)
	arriving := hasToken && r.Method == http.MethodGet && r.URL.Path == "/"
	switch {
	case !isLoopback(hostOf(r.RemoteAddr)):
		http.Error(w, "The studio answers this machine only.", http.StatusForbidden)
	case !isLoopback(hostOf(r.Host)): // a site can point its own name at 127.0.0.1
		http.Error(w, "The studio answers to 127.0.0.1 and localhost only.", http.StatusForbidden)
	case !arriving && isCrossOrigin(r):
		http.Error(w, "The studio answers its own page only.", http.StatusForbidden)
	case !hasToken && !s.mayLoadPage(r):
		http.Error(w, `Open the whole address that "copra studio" printed: it carries a token that is new for each run.`, http.StatusUnauthorized)
	default:
		if arriving {
			http.SetCookie(w, &http.Cookie{Name: cookieName(r), Value: s.pagePass, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		}
		r.Body = http.MaxBytesReader(w, r.Body, s.opts.MaxRequestBytes)
		s.mux.ServeHTTP(w, r)
	}
}

func isSecret(text, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(text), []byte(secret)) == 1
}

// mayLoadPage lets the cookie fetch the page's own scripts and styles, and no more: a
// browser sends it to every port of this machine, so any other server may learn it.
func (s *Server) mayLoadPage(r *http.Request) bool {
	cookie, err := r.Cookie(cookieName(r))
	return err == nil && isSecret(cookie.Value, s.pagePass) && !strings.HasPrefix(r.URL.Path, "/api/")
}

// cookieName holds the port, since browsers share cookies among the ports of a host.
func cookieName(r *http.Request) string {
	_, port, _ := net.SplitHostPort(r.Host)
	return "copra-" + cmp.Or(port, "80")
}

func hostOf(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return address
}

func isLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// isCrossOrigin is stricter than [http.CrossOriginProtection], which lets every GET
// through: a page on another port of this machine could show thumbnails.
func isCrossOrigin(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return true
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site != "" && site != "same-origin" && site != "none"
}
