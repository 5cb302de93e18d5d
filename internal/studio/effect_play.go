package studio

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

const (
	ticksPerSecond = 60
	// restTicks is the pause before an effect that has ended plays again.
	restTicks    = 24
	maxSeekTicks = 600 * ticksPerSecond
	// An answer ends at whichever of these it reaches first.
	maxFramesAtOnce = 30
	maxFrameBytes   = 32 << 20
)

// player is one live preview of an effect.
type player struct {
	mu      sync.Mutex
	id      string
	emitter *particle.Emitter
	// source is the document's effect that the emitter was last given.
	source *particle.Def
	seed   uint64
	// tick counts the steps since the start, and rested those since the end.
	tick, rested int
	list         render.List
}

// players are the live previews, the last used last.
type players struct {
	mu   sync.Mutex
	live []*player
}

// get returns a player, which may be new. Ending one loses nothing: asked again, it seeks back to where it was.
func (ps *players) get(id string, limit int) *player {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	p := &player{id: id}
	if i := slices.IndexFunc(ps.live, func(p *player) bool { return p.id == id }); i >= 0 {
		p = ps.live[i]
		ps.live = slices.Delete(ps.live, i, i+1)
	}
	ps.live = append(ps.live, p)
	ps.live = slices.Delete(ps.live, 0, max(0, len(ps.live)-limit))
	return p
}

type playArgs struct {
	drawArgs
	// Player tells apart the pages that show one file.
	Player string
	// After is the tick that the first frame follows. Replay runs up to it afresh even if the player is there.
	After, Count int
	Replay       bool
	Seed         uint64
	// At is where the emitter is in the world.
	At      geom.Vec
	Creator bool
}

// playInfo goes with each frame.
type playInfo struct {
	Tick  int `json:"tick"`
	Count int `json:"count"`
	// Rate is particles a second, or -1 when they are replaced at once.
	Rate float64 `json:"rate"`
}

func onEffectFrames(c *call, args playArgs) (any, error) {
	def, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	p := serverState[players](c.server).get(args.Player+" "+c.name, c.server.opts.MaxPreviews)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.prepare(c.ctx, def, &args); err != nil {
		return nil, err
	}
	out, from, count := c.frames(&args.drawArgs), p.emitter.Position(), min(max(args.Count, 1), maxFramesAtOnce)
	for i := 1; i <= count && out.size() < maxFrameBytes; i++ {
		// A dragged emitter glides, so that its trail has no gaps.
		p.emitter.SetPosition(from.Add(args.At.Sub(from).Scale(float64(i) / float64(count))))
		p.step(!args.Replay)
		p.list.Reset()
		p.emitter.Draw(&p.list, args.camera())
		info := playInfo{Tick: p.tick, Count: p.emitter.Len(), Rate: p.emitter.Def().Rate()}
		if math.IsInf(info.Rate, 0) || math.IsNaN(info.Rate) {
			info.Rate = -1
		}
		out.add(&p.list, info)
	}
	return out, nil
}

// prepare swaps an edited effect into the live emitter, and seeks if it is not at the tick asked for.
func (p *player) prepare(ctx context.Context, source *particle.Def, args *playArgs) error {
	def := *source
	if args.Creator {
		def.Dialect = particle.Creator
	}
	fresh := p.emitter == nil
	if fresh {
		p.emitter = particle.NewEmitter(&def, args.Seed)
	} else if source != p.source || def.Dialect != p.emitter.Def().Dialect {
		p.emitter.SetDef(&def)
	}
	p.source = source
	if !fresh && !args.Replay && args.Seed == p.seed && args.After == p.tick {
		return nil
	}
	p.emitter.SetPosition(args.At)
	p.restart(args.Seed)
	for p.tick < min(args.After, maxSeekTicks) && ctx.Err() == nil {
		p.step(false)
	}
	return ctx.Err()
}

func (p *player) restart(seed uint64) {
	p.emitter.Restart(seed)
	p.seed, p.tick, p.rested = seed, 0, 0
}

func (p *player) step(loop bool) {
	if p.emitter.Done() {
		p.rested++
	}
	if loop && p.rested > restTicks {
		p.restart(p.seed)
	}
	p.emitter.Step(1.0 / ticksPerSecond)
	p.tick++
}
