package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/tocher-sim/tocher/experiment"
	"github.com/tocher-sim/tocher/internal/sheet"
)

// parseLimits reads the values of --subject-to. A bound may be a duration, such as 20m.
func parseLimits(texts []string, unit time.Duration) (limits []experiment.Limit, err error) {
	for _, text := range texts {
		if text == "none" {
			continue
		}
		split := strings.LastIndexAny(text, "<>=") + 1
		bound := strings.TrimSpace(text[split:])
		if _, isDuration := sheet.ParseDuration(bound); isDuration && split > 0 {
			x, err := Time(bound).In(unit)
			if err != nil {
				return nil, fmt.Errorf("--subject-to: %w", err)
			}
			text = fmt.Sprint(text[:split], x)
		}
		limit, err := experiment.ParseLimit(text)
		if err != nil {
			return nil, fmt.Errorf("--subject-to: %w", err)
		}
		limits = append(limits, limit)
	}
	return limits, nil
}
