mkdir -p data/config old
printf '[Hero]\nSpeed = 200\n' | tee data/config/game.ini old/game.ini >save.ini
printf '[Hero]\nSpeed = 300\n' >game.ini
command copra config encrypt save.ini -o save.ini
afterwards() { grep -q 'Speed = 250' data/config/game.ini; }
