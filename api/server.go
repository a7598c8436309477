package api

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"zhiyuan/internal/config"
)

const shutdownGrace = 20 * time.Second

// Listen opens an address. Password keys cross it, so beyond loopback it
// refuses to speak plain HTTP, unless a proxy in front has been declared.
func Listen(ctx context.Context, addr string, cfg config.Config) (net.Listener, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, err
	}
	if cfg.TLS.Certificate != "" {
		certificate, err := tls.LoadX509KeyPair(cfg.TLS.Certificate, cfg.TLS.Key)
		if err != nil {
			return nil, errors.Join(fmt.Errorf("tls: %w", err), l.Close())
		}
		return tls.NewListener(l, &tls.Config{
			Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12, NextProtos: []string{"h2", "http/1.1"},
		}), nil
	}
	if tcp, _ := l.Addr().(*net.TCPAddr); !tcp.IP.IsLoopback() && len(cfg.TrustedProxies) == 0 {
		return nil, errors.Join(fmt.Errorf("%s is not a loopback address: set tls, or trusted_proxies if a proxy in front speaks TLS", addr), l.Close())
	}
	return l, nil
}

// Serve answers requests until ctx ends, and then finishes those under way.
func Serve(ctx context.Context, l net.Listener, h http.Handler, log *slog.Logger) error {
	server := &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      60 * time.Second,
		IdleTimeout:       120 * time.Second,
		MaxHeaderBytes:    16 << 10,
		HTTP2:             &http.HTTP2Config{MaxConcurrentStreams: 64, WriteByteTimeout: 30 * time.Second},
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if err := server.Shutdown(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	// A client that dawdles must not make the stop a failure. Whatever it was saving, it may repeat.
	log.Warn("stopping with requests unanswered")
	return server.Close()
}
