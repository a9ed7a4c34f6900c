package dev.logwright.coordination.controller;

import java.util.List;
import java.util.stream.Stream;

/** Short lists of broker ids, used as sets that keep their order. */
final class Ids {
    private Ids() {}

    static List<Integer> plus(List<Integer> first, List<Integer> second) {
        return Stream.concat(first.stream(), second.stream()).distinct().toList();
    }

    static List<Integer> minus(List<Integer> ids, List<Integer> unwanted) {
        return ids.stream().filter(id -> !unwanted.contains(id)).toList();
    }
}
