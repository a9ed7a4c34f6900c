package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.testkit.Seed;
import java.nio.ByteBuffer;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

/** Whatever the bytes, a parser gives a value that can be written back, or a ProtocolException. */
class FuzzTest {
    private static final int SAMPLES = 10;
    private static final int MUTANTS = 60;
    private static final int[] AWKWARD_NUMBERS = {0, -1, -2, 0x7fff_0000, Integer.MAX_VALUE, Integer.MIN_VALUE};

    private final RandomGenerator random = new SplittableRandom(Seed.value());
    private final KafkaSamples samples = new KafkaSamples(Seed.value(), true);
    private int accepted;
    private int refused;

    @Test
    void damagedMessagesAreReadOrRefused() {
        for (Api<?, ?> api : DeclaredApis.all()) {
            for (int version = api.versions().min(); version <= api.versions().max(); version++) {
                for (int i = 0; i < SAMPLES; i++) {
                    fuzz(api, version);
                }
            }
        }
        assertThat(accepted).isGreaterThan(5_000);
        assertThat(refused).isGreaterThan(5_000);
    }

    @Test
    void everyRequestThatIsCutShortIsRefused() {
        for (Api<?, ?> api : DeclaredApis.all()) {
            ByteBuffer frame = samples.request(api.key(), api.versions().max()).frame();
            for (int length = 0; length < frame.limit(); length++) {
                attempt(frame.slice(0, length), cut -> Frames.readRequest(api, cut));
            }
        }
        assertThat(accepted).isZero();
        assertThat(refused).isPositive();
    }

    @Test
    void damagedStreamsAreFramedOrRefused() {
        for (int i = 0; i < 20_000; i++) {
            var stream = ByteBuffer.allocate(120);
            while (stream.remaining() >= 24) {
                int size = random.nextInt(21);
                stream.putInt(size).position(stream.position() + size);
            }
            attempt(mutate(stream.flip()), this::feedInPieces);
        }
        assertThat(accepted).isGreaterThan(1_000);
        assertThat(refused).isGreaterThan(1_000);
    }

    private <Q extends Record, R extends Record> void fuzz(Api<Q, R> api, int version) {
        ByteBuffer request = samples.request(api.key(), version).frame();
        KafkaSamples.Sample response = samples.response(api.key(), version);
        for (int i = 0; i < MUTANTS; i++) {
            attempt(mutate(request), frame -> {
                RequestHeader header = RequestHeader.read(frame);
                api.requestFrame(header.apiVersion(), 0, header.clientId(), api.readRequest(header, frame));
            });
            attempt(
                    mutate(response.frame()),
                    frame -> api.responseFrame(response.header(), Frames.readResponse(api, version, frame)));
        }
    }

    private void feedInPieces(ByteBuffer stream) {
        var decoder = new FrameDecoder(1 << 30);
        while (stream.hasRemaining()) {
            decoder.feed(Input.take(stream, 1 + random.nextInt(stream.remaining())), frame -> {});
            assertThat(decoder.bytesHeld()).isLessThanOrEqualTo(4 * stream.position());
        }
    }

    private void attempt(ByteBuffer input, Consumer<ByteBuffer> parser) {
        try {
            parser.accept(input.duplicate());
            accepted++;
        } catch (ProtocolException e) {
            refused++;
        } catch (RuntimeException e) {
            throw new AssertionError("not a clean refusal of " + Frames.hex(input), e);
        }
    }

    private ByteBuffer mutate(ByteBuffer original) {
        ByteBuffer copy = ByteBuffer.allocate(original.remaining())
                .put(original.duplicate())
                .flip();
        for (int edits = 1 + random.nextInt(3); edits > 0 && copy.limit() >= Integer.BYTES; edits--) {
            int at = random.nextInt(copy.limit() - Integer.BYTES + 1);
            switch (random.nextInt(8)) {
                case 0 -> copy.limit(at);
                case 1, 2, 3 -> copy.putInt(at, AWKWARD_NUMBERS[random.nextInt(AWKWARD_NUMBERS.length)]);
                case 4, 5 -> copy.put(at, (byte) (copy.get(at) ^ (1 << random.nextInt(8))));
                default -> copy.put(at, (byte) random.nextInt());
            }
        }
        return copy;
    }
}
