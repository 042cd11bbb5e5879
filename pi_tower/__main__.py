from pi_tower.cli import main

main(prog_name="pi-tower")
