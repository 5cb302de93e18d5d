package safefile

import "os"

// commit moves staged files into place, and puts back the old ones if it cannot move them all.
func commit(all ...*staged) error {
	exiting.RLock()
	defer exiting.RUnlock()
	for i, s := range all {
		if s.temp == "" {
			continue
		}
		var err error
		if s.existed && i < len(all)-1 {
			err = s.keepOld()
		}
		if err == nil {
			err = rename(s.disk, s.temp, s.target)
		}
		if err != nil {
			rollBack(all[:i+1])
			return writeError(s.path, err)
		}
		untrack(s.temp)
		s.temp = ""
		filled(s.disk, folderOf(s.target))
	}
	synced := ""
	for _, s := range all {
		if dir := folderOf(s.target) + "."; s.durable && dir != synced {
			syncDir(s.disk, dir)
			synced = dir
		}
	}
	return nil
}

func (s *staged) keepOld() error {
	backup := tempName(folderOf(s.target))
	if s.linked = s.disk.Link(s.target, backup) == nil; !s.linked {
		// Without hard links the name is briefly absent, but the bytes are never lost.
		if err := rename(s.disk, s.target, backup); err != nil {
			return err
		}
	}
	s.backup = backup
	track(s.disk, backup, nil)
	return nil
}

func rollBack(all []*staged) {
	for _, s := range all {
		switch {
		case s.linked && s.temp != "": // the old file never left
		case s.backup != "":
			if rename(s.disk, s.backup, s.target) != nil {
				untrack(s.backup)
				s.backup = "" // leave the only copy of the old bytes on disk
			}
		case !s.existed && s.temp == "":
			_ = s.disk.Remove(s.target)
		}
	}
}

// syncDir makes a rename durable where the system can; Windows cannot sync a folder.
func syncDir(d disk, dir string) {
	if file, err := d.OpenFile(dir, os.O_RDONLY, 0); err == nil {
		_ = file.Sync()
		_ = file.Close()
	}
}
