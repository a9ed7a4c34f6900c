package dev.logwright.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.testkit.Seed;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the logic may assume of a loop and a network. The real and the simulated ones both take this test. */
abstract class LoopAndNetworkContract {
    private static final Address ANY_PORT = new Address("127.0.0.1", 0);

    /** More than the buffers of any pair of sockets hold. */
    /** A real connection sends a small region in one way, and a large one in another. */
    private static final int COPIED_BYTES = 10;

    private static final int ZERO_COPY_BYTES = 1 << 20;
    private static final int FLOOD_BYTES = 48 << 20;

    abstract EventLoop loop();

    abstract Clock clock();

    abstract Network network();

    /** Starts an operation on the loop and waits for its result. */
    abstract <T> T call(Callable<CompletableFuture<T>> operation);

    @Test
    void timersFireInOrderOfTimeAndNeverEarly() {
        var fired = new CopyOnWriteArrayList<String>();
        long waited = call(() -> {
            long start = clock().monotonicMillis();
            var done = new CompletableFuture<Long>();
            loop().schedule(5, () -> fired.add("first"));
            loop().schedule(10, () -> fired.add("cancelled")).cancel();
            loop().schedule(20, () -> done.complete(clock().monotonicMillis() - start));
            loop().schedule(Long.MAX_VALUE, () -> fired.add("never"));
            return done;
        });
        assertThat(fired).containsExactly("first");
        assertThat(waited).isGreaterThanOrEqualTo(20);
    }

    @Test
    void offloadedWorkBringsBackItsResultOrItsFailure() {
        assertThat(call(() -> loop().offload(() -> 42))).isEqualTo(42);
        assertThatThrownBy(() -> call(() -> loop().offload(() -> {
                    throw new IOException("no disk");
                })))
                .hasRootCauseMessage("no disk");
    }

    @ParameterizedTest
    @ValueSource(ints = {COPIED_BYTES, ZERO_COPY_BYTES})
    void bytesFromMemoryAndFromFilesArriveInOrder(int size) {
        byte[] bytes = new byte[size];
        new Random(Seed.value()).nextBytes(bytes);
        var region = new Region(bytes);
        Pair pair = connectedPair();

        call(() -> pair.client.connection.send(List.of(text("head"), region, Chunk.EMPTY, text("tail"))));
        call(pair.client::close);
        call(() -> pair.server.closed);

        var expected = ByteBuffer.allocate(bytes.length + 8);
        expected.put("head".getBytes(UTF_8)).put(bytes).put("tail".getBytes(UTF_8));
        assertThat(pair.server.received.toByteArray()).isEqualTo(expected.array());
        assertThat(region.released).isTrue();
    }

    @Test
    void aReaderThatPausesHoldsTheSenderBack() {
        Pair pair = connectedPair();
        var sent = new CompletableFuture<Void>();
        loop().execute(() -> {
            pair.server.connection.pauseReading();
            var flood = Chunk.of(ByteBuffer.allocate(FLOOD_BYTES));
            loop().when(pair.client.connection.send(List.of(flood)), sent::complete);
        });
        // A whole exchange on another connection gives the first every chance to move.
        Pair other = connectedPair();
        call(other.client::close);
        call(() -> other.server.closed);
        assertThat(sent).isNotDone();
        assertThat(pair.server.received.size()).isZero();

        call(() -> {
            pair.server.connection.resumeReading();
            return sent;
        });
        call(pair.client::close);
        call(() -> pair.server.closed);
        assertThat(pair.server.received.size()).isEqualTo(FLOOD_BYTES);
    }

    @ParameterizedTest
    @ValueSource(ints = {COPIED_BYTES, ZERO_COPY_BYTES})
    void sendingOnAClosedConnectionFailsAndStillReleasesTheRegion(int size) {
        Pair pair = connectedPair();
        var region = new Region(new byte[size]);
        call(pair.client::close);

        assertThatThrownBy(() -> call(() -> pair.client.connection.send(List.of(region))))
                .hasCauseInstanceOf(IOException.class);
        assertThat(region.released).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {COPIED_BYTES, ZERO_COPY_BYTES})
    void aRevokedRegionClosesTheConnection(int size) {
        Pair pair = connectedPair();
        var region = new Region(new byte[size]);
        region.revoked = true;

        assertThatThrownBy(() -> call(() -> pair.client.connection.send(List.of(region, text("tail")))))
                .hasCauseInstanceOf(IOException.class);
        call(() -> pair.server.closed);
        assertThat(pair.server.received.size()).isZero();
        assertThat(region.released).isTrue();
    }

    @Test
    void aPortServesOneListenerAndRefusesConnectionsOnceItCloses() {
        Network.Listener listener = call(() -> network().listen(ANY_PORT, Connection::close));
        assertThatThrownBy(() -> call(() -> network().listen(listener.address(), Connection::close)))
                .hasCauseInstanceOf(IOException.class);

        assertThatThrownBy(() -> call(() -> {
                    listener.close();
                    var later = new CompletableFuture<Void>();
                    loop().schedule(1, () -> later.complete(null));
                    return later.thenCompose(ignored -> network().connect(listener.address(), 10_000));
                }))
                .hasCauseInstanceOf(IOException.class);
    }

    private Pair connectedPair() {
        var accepted = new CompletableFuture<End>();
        var listener = call(() -> network().listen(ANY_PORT, connection -> accepted.complete(End.on(connection))));
        End client = call(() -> network().connect(listener.address(), 10_000).thenApply(End::on));
        return new Pair(client, call(() -> accepted));
    }

    private static Chunk text(String text) {
        return Chunk.of(ByteBuffer.wrap(text.getBytes(UTF_8)));
    }

    private record Pair(End client, End server) {}

    private static final class End implements Connection.Receiver {
        final ByteArrayOutputStream received = new ByteArrayOutputStream();
        final CompletableFuture<Void> closed = new CompletableFuture<>();
        Connection connection;

        static End on(Connection connection) {
            var end = new End();
            end.connection = connection;
            connection.start(end);
            return end;
        }

        CompletableFuture<Void> close() {
            connection.close();
            return closed;
        }

        @Override
        public void onBytes(ByteBuffer bytes) {
            byte[] copy = new byte[bytes.remaining()];
            bytes.get(copy);
            received.writeBytes(copy);
        }

        @Override
        public void onClosed() {
            closed.complete(null);
        }
    }

    private static final class Region implements FileRegion {
        private final byte[] bytes;
        volatile boolean released;
        volatile boolean revoked;

        Region(byte[] bytes) {
            this.bytes = bytes;
        }

        @Override
        public long transferTo(long offset, WritableByteChannel target) throws IOException {
            return target.write(read().position((int) offset));
        }

        @Override
        public ByteBuffer read() throws IOException {
            if (revoked) {
                throw new IOException("revoked");
            }
            return ByteBuffer.wrap(bytes);
        }

        @Override
        public int size() {
            return bytes.length;
        }

        @Override
        public void release() {
            released = true;
        }
    }
}
