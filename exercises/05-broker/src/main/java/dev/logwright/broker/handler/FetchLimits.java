package dev.logwright.broker.handler;

import dev.logwright.runtime.Chunk;
import java.util.List;

/** The two sizes of a fetch: how little is worth answering with, and how much an answer may hold. */
final class FetchLimits {
    private FetchLimits() {}

    /**
     * Says whether to answer now rather than wait. That is so if there are no sources, if any has failed, or if together
     * they have at least {@code minBytes}, where no source counts for more than its own limit. But one with any bytes at
     * all counts for at least 1, whatever its limit. It reads nothing.
     */
    static boolean isReady(List<? extends FetchSource> sources, int minBytes) {
        throw new UnsupportedOperationException("not written yet: FetchLimits.isReady");
    }

    /**
     * Reads each source once, in order, and returns one chunk for each. A source gets as much as fits both its own limit
     * and what those before it have left of {@code maxBytes}. There is one exception: the first source that has any
     * bytes gives at least one batch, even over both limits, or else a consumer could never get past a large batch.
     *
     * <p>A source is read even if it has failed or there is no room for it, because reading is how it finds its error.
     *
     * @param maxBytes may be 0, or even negative, which means the same
     */
    static List<Chunk> read(List<? extends FetchSource> sources, int maxBytes) {
        throw new UnsupportedOperationException("not written yet: FetchLimits.read");
    }
}
