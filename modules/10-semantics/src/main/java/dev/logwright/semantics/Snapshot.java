package dev.logwright.semantics;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A partition's producers as text, one to a line, the longest idle first:
 *
 * <pre>
 * version 1
 * offset 1500
 * ID EPOCH NEXT-SEQUENCE SEEN-AT  FIRST LAST BASE-OFFSET  FIRST LAST BASE-OFFSET ...
 * </pre>
 *
 * @param offset the batches before this one are accounted for
 */
record Snapshot(long offset, Map<Long, ProducerState> producers) {
    private static final String VERSION = "version 1";
    private static final String OFFSET = "offset ";

    /** Returns nothing for text in a newer format. */
    static Optional<Snapshot> parse(String text) {
        List<String> lines = text.lines().toList();
        if (lines.indexOf(VERSION) != 0) {
            return Optional.empty();
        }
        var producers = new LinkedHashMap<Long, ProducerState>();
        for (String line : lines.subList(2, lines.size())) {
            String[] words = line.split(" +", -1);
            var recent = new ArrayList<Written>();
            for (int i = 4; i < words.length; i += 3) {
                recent.add(new Written(
                        Integer.parseInt(words[i]), Integer.parseInt(words[i + 1]), Long.parseLong(words[i + 2])));
            }
            producers.put(
                    Long.parseLong(words[0]),
                    new ProducerState(
                            Short.parseShort(words[1]),
                            Integer.parseInt(words[2]),
                            List.copyOf(recent),
                            Long.parseLong(words[3])));
        }
        return Optional.of(new Snapshot(Long.parseLong(lines.get(1).substring(OFFSET.length())), producers));
    }

    String text() {
        var text = new StringBuilder(VERSION + "\n" + OFFSET + offset);
        producers.forEach((id, state) -> {
            text.append("\n" + id + " " + state.epoch() + " " + state.nextSequence() + " " + state.seenAt());
            for (Written batch : state.recent()) {
                text.append("  " + batch.firstSequence() + " " + batch.lastSequence() + " " + batch.baseOffset());
            }
        });
        return text.toString();
    }
}
