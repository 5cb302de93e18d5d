island
printf 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n' >arena.map
printf 'version 1\n0\tarena.map\t3\t2\t0\t0\t2\t0\t4\n' >arena.map.scen
