package dev.logwright.storage;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An index's entries in their file, which holds nothing else. Kafka's formats leave no room for a checksum, so that is
 * kept in the checkpoint.
 */
final class IndexFile implements IndexEntries {
    static final int OFFSET_ENTRY_SIZE = 8;
    static final int TIME_ENTRY_SIZE = 12;

    private static final int ENTRIES_PER_READ = 4096;

    /**
     * How many entries there are, and a checksum of them. It is not Java's CRC, which cannot be restarted from a saved
     * value, because a log that is opened again must go on adding entries.
     */
    record State(int count, long checksum) {
        static final State EMPTY = new State(0, 0);

        private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

        State plus(ByteBuffer entry) {
            long sum = checksum;
            for (int at = 0; at < entry.limit(); at += Integer.BYTES) {
                sum = Long.rotateLeft((sum + entry.getInt(at)) * ODD_MULTIPLIER, 31);
            }
            return new State(count + 1, sum);
        }
    }

    private final OpenFiles files;
    private final Path path;
    private final int entrySize;
    private State state;
    private byte @Nullable [] last;

    IndexFile(OpenFiles files, Path path, int entrySize, State state) {
        this.files = files;
        this.path = path;
        this.entrySize = entrySize;
        this.state = state;
    }

    State state() {
        return state;
    }

    @Override
    public int count() {
        return state.count();
    }

    @Override
    public ByteBuffer get(int slot) throws IOException {
        if (slot != count() - 1) {
            return read(slot, 1);
        }
        if (last == null) {
            last = read(slot, 1).array();
        }
        return ByteBuffer.wrap(last).asReadOnlyBuffer();
    }

    @Override
    public void add(byte[] entry) throws IOException {
        try {
            files.get(path).write(ByteBuffer.wrap(entry), sizeInBytes());
        } catch (IOException e) {
            dropSurplus();
            throw e;
        }
        state = state.plus(ByteBuffer.wrap(entry));
        last = entry.clone();
    }

    /** Tells whether the file begins with the entries that it should have. */
    boolean isIntact() throws IOException {
        return files.get(path).size() >= sizeInBytes() && prefix(entry -> true).equals(state);
    }

    /** Cuts off whatever the file holds after its entries. */
    void dropSurplus() throws IOException {
        files.get(path).truncate(sizeInBytes());
    }

    /** Returns the state that the index would have if it ended before the first entry that is not wanted. */
    State prefix(Predicate<ByteBuffer> wanted) throws IOException {
        State prefix = State.EMPTY;
        while (prefix.count() < count()) {
            ByteBuffer block = read(prefix.count(), Math.min(ENTRIES_PER_READ, count() - prefix.count()));
            for (int at = 0; at < block.limit(); at += entrySize) {
                ByteBuffer entry = block.slice(at, entrySize);
                if (!wanted.test(entry)) {
                    return prefix;
                }
                prefix = prefix.plus(entry);
            }
        }
        return prefix;
    }

    private long sizeInBytes() {
        return (long) count() * entrySize;
    }

    private ByteBuffer read(int slot, int entries) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(entries * entrySize);
        files.get(path).read(bytes, (long) slot * entrySize);
        return bytes.flip();
    }
}
