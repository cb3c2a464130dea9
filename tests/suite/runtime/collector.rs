//! The collector keeps what is alive, and its memory stays within bounds.

use std::fs;
use std::io::{BufRead, BufReader};

use super::{assert_prints, build, builds};

const MIB: usize = 1 << 20;

const LISTS: &str = "
    mutable struct Cell; item; next; end
    function chain(n) list = nothing; for i = 1:n list = Cell(i, list) end; list end
    function total(list) sum = 0; while list != nothing sum += list.item; list = list.next end; sum end
";

/// The line that the program prints, and the most memory that it had used by then.
fn line_and_peak(source: &str) -> (String, usize) {
    let built = build(&format!("{LISTS}{source}\ninput_eof()"), &[]);
    let mut child = built.start("exec ./prog");
    let mut line = String::new();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    assert!(child.wait().unwrap().success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    (line, peak.trim().parse::<usize>().unwrap() << 10)
}

#[test]
fn ten_gigabytes_of_garbage_stay_under_32_mebibytes() {
    for (length, rounds) in [(1000, 1_250_000), (125_000, 10_000)] {
        let (line, peak) = line_and_peak(&format!(
            "recent = newarray(3, [0])
             for i = 1:{rounds} recent[i % 3] = newarray({length}, i) end
             println(recent[{rounds} % 3][-1])"
        ));
        assert_eq!(line, format!("{rounds}\n"));
        assert!(peak < 32 * MIB, "{peak}");
    }
}

#[test]
fn a_short_queue_stays_small() {
    let (line, peak) = line_and_peak(
        "function churn(first)
             last = first
             for i = 1:30000000
                 last.next = Cell(i, nothing)
                 last = last.next
                 if i > 100 first = first.next end
             end
             first.item
         end
         println(churn(chain(1)))",
    );
    assert_eq!(line, "29999900\n");
    assert!(peak < 32 * MIB, "{peak}");
}

#[test]
fn the_peak_is_within_three_times_the_live_data() {
    for length in [200, 2_000, 20_000] {
        let (line, peak) = line_and_peak(&format!(
            "lists = newarray(100, nothing)
             for i = 1:1500 lists[i % 100] = chain({length}) end
             println(total(lists[7]))"
        ));
        assert_eq!(line, format!("{}\n", length * (length + 1) / 2));
        assert!(peak < 3 * (100 * length * 24) + 32 * MIB, "{peak} for {length}");
    }
}

#[test]
fn stores_without_allocation_take_no_memory() {
    let (line, peak) = line_and_peak(
        "old = newarray(100000, nothing)
         young = [Cell(1, nothing), Cell(2, nothing)]
         for i = 0:19999999 old[i % 100000] = young[i % 2] end
         young[1].next = chain(10)
         for i = 1:2000 young[0].next = chain(1000) end
         println(total(old[1]), \" \", total(old[99998]))",
    );
    assert_eq!(line, "57 500501\n");
    assert!(peak < 32 * MIB, "{peak}");
}

#[test]
fn a_million_frames_keep_their_roots() {
    let source = "
        function descend(n)
            n == 0 && return 0
            mine = Cell(n, chain(8))
            below = descend(n - 1)
            mine.next = Cell(below % 2, mine.next)
            below + total(mine) - below % 2
        end
        println(descend(1000000))";
    assert_prints(&format!("{LISTS}{source}"), "500036500000\n");
}

#[test]
fn a_huge_old_array_keeps_young_elements() {
    let source = "
        cells = newarray(2000000, Cell(0, nothing))
        for i = 0:1999999 cells[i] = chain(3).next end
        both = cells @ newarray(100000, chain(2))
        function sum_all(a) sum = 0; for i = 0:array_length(a) - 1 sum += total(a[i]) + total(chain(1)) end; sum end
        println(sum_all(both))";
    assert_prints(&format!("{LISTS}{source}"), "8400000\n");
}

#[test]
fn every_kind_of_object_survives_stress() {
    let source = r#"
        struct Wide; a; b::Float64; c; d::Bool; e; f; g; end
        function scramble(n)
            kept = newarray(8, nothing)
            large = newarray(40000, "")
            for i = 0:n
                x = 0.5 * i
                kept[i % 8] = Wide(string("é", i), x, [chain(2), i], i % 2 == 0, newarray(2, [x]), 'c', kept[(i + 7) % 8] == nothing)
                large[i] = kept[i % 8].a @ "!"
                kept[i % 8].c[0].next.next = Cell(x, nothing)
            end
            println(kept[n % 8], " ", large[0], large[n])
        end
        scramble(300)"#;
    let expected = "Wide(\"é300\", 150.0, [Cell(2, Cell(1, Cell(150.0, nothing))), 300], true, [[150.0], [150.0]], 'c', false) é0!é300!\n";
    for built in builds(&format!("{LISTS}{source}")) {
        assert_eq!(built.shell("PJULIAC_GC_STRESS=1 exec ./prog", b"").output(), expected);
    }
}

#[test]
fn large_arrays_made_under_a_deep_stack_keep_their_young_elements() {
    assert_prints(
        &format!(
            "{LISTS}
             function fill(rounds)
                 sum = 0
                 for i = 1:rounds
                     large = newarray(40000, chain(3))
                     i % 50 == 0 && total(chain(400000))
                     sum += total(large[0]) + total(large[-1])
                 end
                 sum
             end
             function descend(n, held) if n == 0 fill(500) else descend(n - 1, chain(1)) + total(held) end end
             println(descend(500000, chain(1)))"
        ),
        "506000\n",
    );
}
