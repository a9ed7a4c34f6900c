package dev.logwright.runtime.simulated;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** A simulated file's bytes: in the page cache, and on the disk. */
final class FileInode implements Inode {
    private interface Change {
        void apply(FileBytes file);

        /** Applies whatever a loss of power leaves of a change that was under way. */
        void applyInterrupted(FileBytes file, RandomGenerator random);
    }

    private record Truncation(int size) implements Change {
        @Override
        public void apply(FileBytes file) {
            file.truncate(size);
        }

        @Override
        public void applyInterrupted(FileBytes file, RandomGenerator random) {
            if (random.nextBoolean()) {
                apply(file);
            }
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // never compared, and never shared
    private record Write(int position, byte[] data) implements Change {
        private enum Fate {
            /** None of it reached the disk. */
            LOST,
            /** Only its first bytes did. */
            TORN,
            /** The file's new size did, but a stretch of the bytes did not, and reads as zeros. */
            ZEROED,
            /** As {@code ZEROED}, but the stretch reads as whatever the disk held there before. */
            GARBLED
        }

        @Override
        public void apply(FileBytes file) {
            file.write(position, data);
        }

        @Override
        public void applyInterrupted(FileBytes file, RandomGenerator random) {
            int from = random.nextBoolean() ? 0 : random.nextInt(data.length);
            int to = random.nextBoolean() ? data.length : random.nextInt(from, data.length) + 1;
            var stretch = new byte[to - from];
            Fate fate = Fate.values()[random.nextInt(Fate.values().length)];
            switch (fate) {
                case LOST -> {}
                case TORN -> file.write(position, Arrays.copyOf(data, random.nextInt(data.length)));
                case ZEROED, GARBLED -> {
                    if (fate == Fate.GARBLED) {
                        random.nextBytes(stretch);
                    }
                    apply(file);
                    file.write(position + from, stretch);
                }
            }
        }
    }

    private final List<Change> unsynced = new ArrayList<>();
    private final FileBytes durable = new FileBytes();
    private FileBytes cached = new FileBytes();

    int size() {
        return cached.size();
    }

    ByteBuffer view(int position, int count) {
        return cached.view(position, count);
    }

    void write(int position, byte[] data) {
        if (data.length > 0) {
            change(new Write(position, data));
        }
    }

    void truncate(long size) {
        if (size < size()) {
            change(new Truncation((int) size));
        }
    }

    /** Damages a byte wherever it is held, so that neither a sync nor a loss of power mends it. */
    void flip(int position) {
        cached.flip(position);
        durable.flip(position);
        for (Change change : unsynced) {
            if (change instanceof Write write) {
                int index = position - write.position();
                if (index >= 0 && index < write.data().length) {
                    write.data()[index] = (byte) ~write.data()[index];
                }
            }
        }
    }

    @Override
    public void dropUnsynced() {
        if (!unsynced.isEmpty()) {
            unsynced.clear();
            cached = durable.copy();
        }
    }

    @Override
    public void syncDeeply() {
        unsynced.forEach(change -> change.apply(durable));
        unsynced.clear();
    }

    /**
     * The earliest changes, some number of them, had reached the disk. The rest are either all lost, or each left to
     * chance: a fair coin for every change would almost never give the long intact runs that real crashes do.
     */
    @Override
    public void losePower(RandomGenerator random) {
        if (unsynced.isEmpty()) {
            return;
        }
        int written = random.nextInt(unsynced.size() + 1);
        boolean restIsLost = random.nextInt(4) == 0;
        unsynced.subList(0, written).forEach(change -> change.apply(durable));
        if (!restIsLost) {
            for (int i = written; i < unsynced.size(); i++) {
                // The power failed during the first of these. Any later one may have overtaken it.
                if (i > written && random.nextBoolean()) {
                    unsynced.get(i).apply(durable);
                } else {
                    unsynced.get(i).applyInterrupted(durable, random);
                }
            }
        }
        dropUnsynced();
    }

    @Override
    public long usedBytes() {
        return size();
    }

    @Override
    public boolean contains(FileInode file) {
        return file == this;
    }

    private void change(Change change) {
        change.apply(cached);
        unsynced.add(change);
    }
}
