package dev.logwright.clients;

import static java.util.Objects.requireNonNull;

import dev.logwright.clients.internal.group.Committed;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An offset to commit, or one that was committed. It is that of the next record to read: the last one's plus 1. */
public final class OffsetAndMetadata {
    private final Committed committed;

    public OffsetAndMetadata(long offset) {
        this(offset, "");
    }

    /** The metadata is any text that the application wants kept with the offset. */
    public OffsetAndMetadata(long offset, String metadata) {
        this(offset, Optional.empty(), metadata);
    }

    /** With the last record's leader epoch, whoever resumes here can tell if the log has been cut since. */
    public OffsetAndMetadata(long offset, Optional<Integer> leaderEpoch, String metadata) {
        this(new Committed(offset, leaderEpoch.orElse(-1), requireNonNull(metadata, "metadata")));
        Arguments.checkOffset(offset);
    }

    OffsetAndMetadata(Committed committed) {
        this.committed = committed;
    }

    public long offset() {
        return committed.offset();
    }

    public Optional<Integer> leaderEpoch() {
        return Optional.of(committed.leaderEpoch()).filter(epoch -> epoch >= 0);
    }

    public String metadata() {
        return committed.metadata();
    }

    Committed committed() {
        return committed;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof OffsetAndMetadata that && committed.equals(that.committed);
    }

    @Override
    public int hashCode() {
        return committed.hashCode();
    }

    @Override
    public String toString() {
        return "offset " + offset()
                + leaderEpoch().map(epoch -> ", leader epoch " + epoch).orElse("")
                + (metadata().isEmpty() ? "" : ", metadata '" + metadata() + "'");
    }
}
