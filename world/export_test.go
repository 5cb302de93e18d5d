package world

// Textures returns how many land images are held or being decoded.
func (p *Painter) Textures() int { return len(p.gallery.images) }
