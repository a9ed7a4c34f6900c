package dev.logwright.broker.catalog;

import java.util.Collections;
import java.util.List;

/** A broker that is alone, and so gets every replica. */
record OnlyBroker(int id) implements Brokers {
    @Override
    public List<Integer> known() {
        return List.of(id);
    }

    @Override
    public int running() {
        return 1;
    }

    @Override
    public List<List<Integer>> place(List<Placement> existing, int count, int replicationFactor) {
        return Collections.nCopies(count, known());
    }
}
