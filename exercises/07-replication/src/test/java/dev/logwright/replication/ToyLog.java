package dev.logwright.replication;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A log that is nothing but the epoch of each record, from its start offset on. */
record ToyLog(long startOffset, List<Integer> epochs) implements EpochHistory {
    static ToyLog of(Integer... epochs) {
        return new ToyLog(0, Arrays.asList(epochs));
    }

    @Override
    public long endOffset() {
        return startOffset + epochs.size();
    }

    @Override
    public Optional<EpochEnd> endOf(int epoch) {
        for (int i = epochs.size() - 1; i >= 0; i--) {
            if (epochs.get(i) <= epoch) {
                return Optional.of(new EpochEnd(epochs.get(i), startOffset + i + 1));
            }
        }
        return Optional.empty();
    }

    EpochEnd last() {
        return new EpochEnd(epochs.isEmpty() ? EpochEnd.NO_EPOCH : epochs.get(epochs.size() - 1), endOffset());
    }

    ToyLog plus(int epoch, int records) {
        var longer = new ArrayList<>(epochs);
        for (int i = 0; i < records; i++) {
            longer.add(epoch);
        }
        return new ToyLog(startOffset, longer);
    }

    ToyLog between(long start, long end) {
        return new ToyLog(start, epochs.subList((int) (start - startOffset), (int) (end - startOffset)));
    }
}
