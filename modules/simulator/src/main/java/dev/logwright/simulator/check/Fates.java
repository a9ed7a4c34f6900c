package dev.logwright.simulator.check;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** What has become of one partition's transactional records, going by its committed markers alone. */
final class Fates {
    enum Fate {
        OPEN,
        COMMITTED,
        ABORTED
    }

    private final Map<Long, List<Entry>> openByProducer = new LinkedHashMap<>();
    private final NavigableSet<Long> open = new TreeSet<>();
    private final NavigableMap<Long, Fate> decided = new TreeMap<>();
    private final Map<Long, List<Entry>> endedByMarker = new LinkedHashMap<>();

    /** Takes in the log's next entry, and returns the records that count from now on. */
    List<Entry> follow(Entry next) {
        if (next.part == Part.NONE) {
            return List.of(next);
        }
        if (next.part == Part.DATA) {
            openByProducer
                    .computeIfAbsent(next.producerId, none -> new ArrayList<>())
                    .add(next);
            open.add(next.offset);
            return List.of();
        }
        List<Entry> ended = Objects.requireNonNullElse(openByProducer.remove(next.producerId), List.of());
        endedByMarker.put(next.offset, ended);
        for (Entry entry : ended) {
            open.remove(entry.offset);
            decided.put(entry.offset, next.part == Part.COMMIT_MARKER ? Fate.COMMITTED : Fate.ABORTED);
        }
        return next.part == Part.COMMIT_MARKER ? ended : List.of();
    }

    /** Gives nothing for a marker, or a record that is in no transaction. */
    Optional<Fate> of(long offset) {
        return open.contains(offset) ? Optional.of(Fate.OPEN) : Optional.ofNullable(decided.get(offset));
    }

    boolean is(long offset, Fate fate) {
        return of(offset).equals(Optional.of(fate));
    }

    Optional<Long> firstOpenFrom(long offset) {
        return Optional.ofNullable(open.ceiling(offset));
    }

    List<Long> committed() {
        return decided.keySet().stream()
                .filter(offset -> is(offset, Fate.COMMITTED))
                .toList();
    }

    List<Entry> endedBy(Entry marker) {
        return endedByMarker.getOrDefault(marker.offset, List.of());
    }
}
