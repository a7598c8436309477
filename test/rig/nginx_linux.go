//go:build stack

package rig

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Nginx runs deploy/nginx with only its paths, ports and user changed.
type Nginx struct {
	// URL is the candidates' site, and ConsoleURL the staff's.
	URL, ConsoleURL string
	// TLS trusts its certificate.
	TLS *tls.Config
}

// Nginx starts nginx in front of the nodes. Edits are pairs of old and new text in its files.
func (s *Site) Nginx(nodes []*Process, edits ...string) *Nginx {
	s.t.Helper()
	me, err := user.Current()
	s.check(err)
	public, console, dir := s.freeAddress(), s.freeAddress(), s.Dir
	local := strings.NewReplacer(append(edits,
		"user www-data;", "user "+me.Username+";",
		"worker_rlimit_nofile 131072;", "worker_rlimit_nofile 16384;",
		"worker_connections 65536;", "worker_connections 16384;",
		"/run/", dir+"/", "/var/log/nginx/", dir+"/nginx-", "/var/www/zhiyuan", dir+"/static", "/etc/zhiyuan/tls/", dir+"/",
		"listen 80;", "listen "+s.freeAddress()+";", "listen 443 ", "listen "+public+" ", "listen 8443 ", "listen "+console+" ",
		"127.0.0.1:8079", s.freeAddress(),
		"http {", "http { client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path f; uwsgi_temp_path u; scgi_temp_path s;",
	)...)
	files := map[string][]byte{}
	for _, name := range []string{"nginx.conf", "zhiyuan.conf", "proxy.conf"} {
		files[name], err = os.ReadFile(filepath.Join(Root(), "deploy", "nginx", name))
		s.check(err)
	}
	var addresses []string
	for _, node := range nodes {
		addresses = append(addresses, strings.TrimPrefix(node.URL, "http://"))
	}
	files["upstreams.conf"] = s.Run("upstreams", "--nodes", strings.Join(addresses, ","))
	for name, text := range files {
		s.write(name, func(w io.Writer) error { _, err := local.WriteString(w, string(text)); return err })
	}
	s.Run("static", "static")
	n := &Nginx{URL: "https://" + public, ConsoleURL: "https://" + console, TLS: s.certify()}

	cmd := exec.Command(SystemCommand("nginx"), "-p", dir, "-c", "nginx.conf", "-g", "daemon off;")
	// Its workers would outlive a SIGKILL.
	cmd.Stderr, cmd.SysProcAttr = s.t.Output(), &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	s.check(cmd.Start())
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // it has said why on its standard error
		close(ended)
	}()
	s.t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM) // it may have ended already
		<-ended
	})
	Eventually(s.t, "nginx", func() error {
		select {
		case <-ended:
			s.t.Fatal("nginx has ended")
		default:
		}
		conn, err := tls.Dial("tcp", public, n.TLS)
		if err != nil {
			return fmt.Errorf("%s: %w", public, err)
		}
		return conn.Close()
	})
	return n
}

// SystemCommand finds a command that may be outside an ordinary user's path.
func SystemCommand(name string) string {
	if path, err := exec.LookPath(name); err == nil {
		return path
	}
	return "/usr/sbin/" + name
}

// PID returns the id of the running process.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// certify writes chain.pem and key.pem for 127.0.0.1.
func (s *Site) certify() *tls.Config {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	s.check(err)
	template := &x509.Certificate{NotAfter: time.Now().Add(24 * time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	s.check(err)
	secret, err := x509.MarshalPKCS8PrivateKey(key)
	s.check(err)
	chain := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})
	s.check(os.WriteFile(filepath.Join(s.Dir, "chain.pem"), chain, 0o600))
	s.write("key.pem", func(w io.Writer) error { return pem.Encode(w, &pem.Block{Type: "PRIVATE KEY", Bytes: secret}) })
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(chain)
	return &tls.Config{RootCAs: trusted}
}
