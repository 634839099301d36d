package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

var browser context.Context // nil without Chromium

func TestMain(m *testing.M) {
	stop, err := launch()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer stop()
	m.Run()
}

func launch() (stop func(), err error) {
	var path string
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err = exec.LookPath(name); err == nil {
			break
		}
	}
	if err != nil && os.Getenv("CI") == "true" {
		return nil, fmt.Errorf("CI needs Chromium: %w", err)
	} else if err != nil {
		return func() {}, nil
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	browser = ctx
	return func() { cancel(); release() }, chromedp.Do(ctx)
}

func needBrowser(t testing.TB) {
	if browser == nil {
		t.Skip("Chromium is not installed")
	}
}

// A view is a screen and a theme.
type view struct {
	name          string
	width, height int64
	theme         string
}

var (
	desktop = view{"desktop-light", 1280, 900, "light"}
	phone   = view{"phone-light", 390, 844, "light"}
	views   = []view{desktop, {"desktop-dark", 1280, 900, "dark"}, phone, {"phone-dark", 390, 844, "dark"}}
)

type tab struct {
	testing.TB
	ctx context.Context
}

// open shows a file. Any console message, or request for anything else, fails the test.
func open(t testing.TB, file string, v view) tab {
	t.Helper()
	needBrowser(t)
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	p := tab{t, ctx}
	address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(file)}).String()

	var listeners sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	listeners.Go(func() {
		for message, err := range messages {
			if err == nil {
				t.Errorf("console: %v", message)
			}
		}
	})
	listeners.Go(func() {
		sawPage := false
		for event, err := range requests {
			if err == nil && event.Request.URL != address && !strings.HasPrefix(event.Request.URL, "data:") {
				t.Errorf("the page requested %s", event.Request.URL)
			}
			sawPage = sawPage || err == nil
		}
		if !sawPage {
			t.Error("requests are not being watched: that of the page itself was missed")
		}
	})
	t.Cleanup(func() {
		closeTab()
		cancel()
		listeners.Wait()
	})

	p.setTheme(v.theme)
	p.do(chromedp.EmulateViewport(v.width, v.height), chromedp.Navigate(address))
	p.settle()
	return p
}

func (p tab) setTheme(theme string) {
	features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features}); err != nil {
		p.Fatal(err)
	}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func eval[T any](p tab, script string) T {
	p.Helper()
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, func(params *runtime.EvaluateParams) { params.AwaitPromise = new(true) }))
	if err != nil {
		p.Fatalf("%s: %v", script, err)
	}
	return value
}

// settle waits until observers have fired and what they draw is painted.
func (p tab) settle() {
	eval[bool](p, `(async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame); return true })()`)
}

// showAll makes the window as tall as the page, so that every chart is drawn.
func (p tab) showAll(v view) {
	p.do(chromedp.EmulateViewport(v.width, eval[int64](p, `document.documentElement.scrollHeight`)))
	p.settle()
}

func (p tab) text(selector string) string {
	p.Helper()
	return eval[string](p, fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("|")`, selector))
}

func (p tab) count(selector string) int {
	return eval[int](p, fmt.Sprintf(`document.querySelectorAll(%q).length`, selector))
}

func (p tab) scrollTo(selector string) {
	p.Helper()
	eval[bool](p, fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"}), true`, selector))
	p.settle()
}

func (p tab) focus(selector string) {
	p.Helper()
	p.scrollTo(selector)
	eval[bool](p, fmt.Sprintf(`document.querySelector(%q).focus(), true`, selector))
}

func (p tab) press(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

func (p tab) clock() string { return eval[string](p, `document.querySelector("#clock").value`) }

func (p tab) typeTime(text string) {
	p.Helper()
	eval[bool](p, `(field => (field.focus({preventScroll: true}), field.select(), true))(document.querySelector("#clock"))`)
	p.press(text + kb.Enter)
	p.settle()
}

// choose picks the option of a select that starts with the given text.
func (p tab) choose(label, option string) {
	p.Helper()
	eval[bool](p, fmt.Sprintf(`(s => (s.value = [...s.options].find(o => o.text.startsWith(%q)).value, s.dispatchEvent(new Event("change"))))(
		document.querySelector("select[aria-label='%s']"))`, option, label))
	p.settle()
}

func (p tab) click(selector string) {
	p.Helper()
	p.scrollTo(selector)
	p.do(chromedp.Click(chromedp.CSS(selector)))
	p.settle()
}

// point returns a place on the screen, a share of the way across an element.
func (p tab) point(selector string, share float64) (x, y float64) {
	p.Helper()
	p.scrollTo(selector)
	xy := eval[[2]float64](p, fmt.Sprintf(`(b => [b.x + %v * b.width, b.y + b.height / 2])(document.querySelector(%q).getBoundingClientRect())`, share, selector))
	return xy[0], xy[1]
}

func (p tab) want(selector, part string) {
	p.Helper()
	if text := p.text(selector); !strings.Contains(text, part) {
		p.Errorf("%s shows %q, want %q in it", selector, text, part)
	}
}
