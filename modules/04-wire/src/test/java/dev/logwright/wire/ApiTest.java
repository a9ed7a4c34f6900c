package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.FileRegion;
import dev.logwright.wire.message.ApiVersions;
import dev.logwright.wire.message.CreateTopics;
import dev.logwright.wire.message.Metadata;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the codec promises beyond agreeing with Kafka's. */
class ApiTest {
    private record Note(
            @Until(0) @Default("-1") long old,
            @Since(1) String text,
            @Since(1) Chunk records) {}

    private static final Api<Note, Note> NOTES =
            Api.of(1000, "Notes", new VersionRange(0, 2), 2, Note.class, Note.class);

    private record UnreadableRegion(int size) implements FileRegion {
        @Override
        public long transferTo(long offset, WritableByteChannel target) {
            throw new AssertionError("the codec read a file");
        }

        @Override
        public ByteBuffer read() {
            throw new AssertionError("the codec read a file");
        }

        @Override
        public void release() {
            throw new AssertionError("the codec released a region");
        }
    }

    @Test
    void fieldsComeAndGoWithTheVersion() {
        var note = new Note(5, "hi", Chunk.of(Frames.parse("0102")));

        assertThat(Frames.readRequest(NOTES, frame(0, note))).isEqualTo(new Note(5, "", Chunk.EMPTY));
        assertThat(Frames.readRequest(NOTES, frame(1, note))).isEqualTo(new Note(-1, "hi", note.records()));
        assertThat(Frames.hex(frame(2, note))).isEqualTo("03 e8 00 02 00 00 00 07 ff ff 00 03 68 69 03 01 02 00");
    }

    @Test
    void recordsAreReadAsAViewOfTheFrame() {
        ByteBuffer frame = frame(1, new Note(0, "", Chunk.of(Frames.parse("0102"))));
        var records = (Chunk.Bytes) Frames.readRequest(NOTES, frame).records();

        frame.put(frame.limit() - 1, (byte) 9);

        assertThat(Frames.hex(records.buffer())).isEqualTo("01 09");
    }

    @Test
    void fileRegionsAndLargeBuffersPassThroughUntouched() {
        for (Chunk records : List.of(new UnreadableRegion(3), Chunk.of(ByteBuffer.allocate(1024)))) {
            List<Chunk> chunks = NOTES.requestFrame(2, 7, null, new Note(0, "", records));

            assertThat(chunks).hasSize(3).element(1).isSameAs(records);
            assertThat(((Chunk.Bytes) chunks.get(0)).buffer().getInt())
                    .isEqualTo(chunks.stream().mapToInt(Chunk::size).sum() - Integer.BYTES);
        }
    }

    @Test
    void bytesAfterTheLastFieldAreIgnored() {
        assertThat(Frames.readRequest(Metadata.API, Frames.parse("0003 0001 00000007 ffff ffffffff 000000")))
                .isEqualTo(new Metadata.Request(null, true, false, false));
    }

    @Test
    void anErrorCodeFromTheFutureIsStillAnError() {
        assertThat(Frames.readResponse(ApiVersions.API, 0, Frames.parse("00000007 7000 00000000"))
                        .error())
                .isEqualTo(ErrorCode.UNKNOWN_SERVER_ERROR);
    }

    @Test
    void anErrorMessageThatQuotesTheLongestNameCanStillBeSent() {
        String name = "\u65e5".repeat(Short.MAX_VALUE / 3);
        var topic = new CreateTopics.TopicResponse(name, ErrorCode.INVALID_TOPIC_EXCEPTION, "bad name: " + name);
        List<Chunk> chunks = CreateTopics.API.responseFrame(
                new RequestHeader(19, 4, 7, null), new CreateTopics.Response(0, List.of(topic)));

        var read = Frames.readResponse(CreateTopics.API, 4, Frames.join(chunks))
                .topics()
                .get(0);

        assertThat(read.name()).isEqualTo(name);
        assertThat(read.errorMessage()).startsWith("bad name: \u65e5").endsWith("...");
    }

    @Test
    void labelsAccountForEveryByte() {
        var request = new Metadata.Request(List.of(new Metadata.TopicRequest("temperatures")), true, false, false);

        assertThat(FrameLabels.ofRequest(Metadata.API, Frames.join(Metadata.API.requestFrame(9, 7, "me", request))))
                .map(row -> row.strip().replaceAll(" +", " "))
                .containsExactly(
                        "0 00 03 header.apiKey = 3",
                        "2 00 09 header.apiVersion = 9",
                        "4 00 00 00 07 header.correlationId = 7",
                        "8 00 02 6d 65 header.clientId = \"me\"",
                        "12 00 header.taggedFields = none",
                        "13 02 topics = array of 1",
                        "14 0d 74 65 6d 70 65 72 61 74 .. topics[0].name = \"temperatures\"",
                        "27 00 topics[0].taggedFields = none",
                        "28 01 allowAutoTopicCreation = true",
                        "29 00 includeClusterAuthorizedOperations = false",
                        "30 00 includeTopicAuthorizedOperations = false",
                        "31 00 taggedFields = none");
        assertThat(FrameLabels.ofResponse(NOTES, 2, Frames.parse("00000007 01 05 01 ff  01 03 0102 00")))
                .map(row -> row.strip().replaceAll(" +", " "))
                .containsExactly(
                        "0 00 00 00 07 header.correlationId = 7",
                        "4 01 05 01 ff header.taggedFields = 1 skipped",
                        "8 01 text = \"\"",
                        "9 03 01 02 records = 2 bytes",
                        "12 00 taggedFields = none");
    }

    private static ByteBuffer frame(int version, Note note) {
        return Frames.join(NOTES.requestFrame(version, 7, null, note));
    }
}
