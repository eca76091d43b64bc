# The pack that `play --puzzles` opens. Copy it to write your own: see docs/playing.md.
format: 1
id: lessons
title: Lessons
order: any
puzzles:
  - id: first-line
    title: A first line
    board: |
      ######....
    queue: I
    goal: clear 1 line
    coach: A row with no gap vanishes. Move the piece over the gap, and drop it.
    exits: { onward: turn }

  - id: turn
    title: Rotate to fit
    board: |
      ..########
      .#########
      .#########
    queue: J
    goal: clear 3 lines
    coach: Read the shape of the gap first. Rotate the piece until it has that shape, then move it.
    exits: { onward: flat }

  - id: flat
    title: Stack flat
    board: |
      #....#....
      ##..###..#
    queue: SZOLT
    goal: leave no holes
    coach: >-
      A hole is a gap with a square over it. S and Z need a step to stand on, and O two
      level columns. Give each its place, and keep one for the next.
    exits: { well: well, tucks: tuck, digging: dig }

  - id: well
    title: Keep the well
    board: |
      ####......
      ######....
      #########.
      #########.
    queue: OJI
    goal: clear 4 lines
    coach: >-
      Four rows at once pay far more than four single rows. Stack the other columns solid,
      and keep the last one open for the I.
    exits: { onward: burn }

  - id: burn
    title: Burn a row
    board: |
      ######...#
      #########.
      #########.
      #########.
      #########.
    queue: LI
    goal: clear 5 lines
    coach: >-
      The well is covered. Clear the row that covers it, and leave nothing of your own over
      the shaft. Players call that a burn.
    exits: { onward: hold }

  - id: hold
    title: Hold
    rules: modern
    board: |
      ####..###.
      ####..###.
      #########.
      #########.
    queue: SIO
    goal: empty the board
    coach: >-
      Hold puts a piece aside until you swap it back. The S fits nowhere here: see that it
      is the one left over.
    exits: { onward: perfect }

  - id: tuck
    title: The tuck
    board: |
      ###.......
      ##......##
    queue: IO
    goal: clear 1 line
    coach: >-
      A piece can still move when it has landed. Lower it without a drop, then slide it under
      the overhang.
    exits: { onward: mend }

  - id: mend
    title: Mend the overhangs
    rules: nes
    board: |
      ##......##
      #........#
      ####..####
    queue: JLO
    goal: leave no holes
    coach: >-
      An overhang is not yet a hole. Slide a flat foot under each, before anything blocks the
      way in.
    exits: { onward: spin }

  - id: spin
    title: The spin
    board: |
      ####..####
      ###...####
      ####..####
    queue: ZS
    goal: clear 3 lines
    coach: >-
      A rotation needs room only where it ends. Lower the Z upright into the gap, and rotate it
      flat at the bottom.
    exits: { onward: t-spin }

  - id: t-spin
    title: T-spin double
    rules: modern
    board: |
      ##........
      #...######
      ##.#######
    queue: T
    goal: clear 2 lines
    coach: >-
      Lower the T upright, with its back to the roof, and rotate it into the slot. That pays
      more than a tetris.
    exits: { onward: triple }

  - id: triple
    title: T-spin triple
    rules: modern
    board: |
      ##........
      #.........
      #.########
      #..#######
      #.########
    queue: T
    goal: clear 3 lines
    coach: >-
      A rotation that has no room kicks the piece to a place that has. Slide the T under the
      roof, pointing up, and rotate it.

  - id: dig
    title: Dig
    board: |
      ###...####
      ########.#
      ########.#
      #.########
    queue: LJIT
    goal: clear 4 lines
    coach: >-
      Clear the rows from the top down, and put nothing over a hole that you have yet to
      reach. Look ahead to where the leftovers go.
    exits: { onward: perfect }

  - id: perfect
    title: A perfect clear
    rules: modern
    board: |
      LLL.....SS
      LOO....SST
      JOO...ZZTT
      JJJ....ZZT
    queue: ITJOS
    goal: empty the board
    coach: >-
      Sixteen empty squares take exactly four pieces, and you hold the fifth. Never wall off
      a space whose squares do not divide by four.
