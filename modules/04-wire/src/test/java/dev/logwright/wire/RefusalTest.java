package dev.logwright.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Fetch;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What cannot be read or written is refused with the field's name and the reason. */
class RefusalTest {
    private static final String METADATA_V1_HEADER = "0003 0001 00000007 ffff ";

    @Test
    void aRefusalNamesTheFieldAndTheCause() {
        assertRefused(
                Produce.API,
                Frames.parse(
                        "0000 0007 00000001 ffff  ffff 0001 00000000 00000001 0001 74 00000001 00000000 000001f4 01"),
                "Produce v7 request.topics[0].partitions[0].records: a length of 500 is impossible; bytes left: 1");
        assertRefused(
                Metadata.API,
                Frames.parse(METADATA_V1_HEADER + "00000002 0001 61 0001 e9"),
                "Metadata v1 request.topics[1].name: a string is not valid UTF-8");
        assertRefused(
                Metadata.API,
                Frames.parse("0003 0000 00000007 ffff ffffffff"),
                "Metadata v0 request.topics: it cannot be null in this version");
        assertRefused(
                DeleteTopics.API,
                Frames.parse("0014 0001 00000007 ffff 00000001 ffff 00000000"),
                "DeleteTopics v1 request.topicNames[0]: an element cannot be null");
    }

    @Test
    void aVersionThatIsOnlyAdvertisedIsRefused() {
        assertRefused(
                Produce.API,
                Frames.parse("0000 0002 00000001 ffff 0001 00000000 00000000"),
                "Produce v2 request: the version is not implemented, only 3-7");
    }

    @Test
    void theLimitOnElementsIsForAllOfARequestsArraysTogether() {
        assertThat(Frames.readRequest(Fetch.API, fetchForgetting(1_000, 99)).forgottenTopics())
                .hasSize(1_000);
        assertRefused(
                Fetch.API,
                fetchForgetting(1_001, 99),
                "Fetch v7 request.forgottenTopics[999].partitions: "
                        + "the message's arrays have more than 100000 elements in all");
    }

    @Test
    void millionsOfEmptyStructsAreRefusedBeforeAnyIsMade() {
        var frame = ByteBuffer.allocate(10_000_000)
                .put(Frames.parse(METADATA_V1_HEADER))
                .putInt(4_000_000);

        assertRefused(
                Metadata.API,
                frame.rewind(),
                "Metadata v1 request.topics: the message's arrays have more than 100000 elements in all");
    }

    @Test
    void aRequestsTextIsLimited() {
        var names = new DeleteTopics.Request(Collections.nCopies(126, "x".repeat(32_000)), 0);

        assertRefused(
                DeleteTopics.API,
                Frames.join(DeleteTopics.API.requestFrame(1, 0, null, names)),
                "DeleteTopics v1 request.topicNames[125]: "
                        + "the message's strings have more than 4000000 characters in all");
    }

    @Test
    void aValueThatTheVersionCannotCarryIsNotWritten() {
        var longName = new DeleteTopics.Request(List.of("x".repeat(200_000)), 0);
        assertThatThrownBy(() -> DeleteTopics.API.requestFrame(1, 0, null, longName))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("cannot write DeleteTopics v1 request: topicNames: "
                        + "a string of 200000 bytes is over the limit of 32767");
        assertThatThrownBy(() -> Metadata.API.requestFrame(0, 0, null, new Metadata.Request(null, true, false, false)))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("cannot write Metadata v0 request: topics: it cannot be null in this version");
    }

    @Test
    void aRecordWithNoFormOnTheWireIsRefusedWhenItIsDeclared() {
        record Wrong(double ratio) {}

        assertThatThrownBy(() -> Api.of(99, "Wrong", new VersionRange(0, 0), 0, Wrong.class, Wrong.class))
                .hasMessageEndingWith("Wrong.ratio: the wire has no form for double");
    }

    private static ByteBuffer fetchForgetting(int topics, int partitionsEach) {
        var topic = new Fetch.ForgottenTopic("t", Collections.nCopies(partitionsEach, 0));
        var request = new Fetch.Request(-1, 0, 0, 0, (byte) 0, 0, 0, List.of(), Collections.nCopies(topics, topic));
        return Frames.join(Fetch.API.requestFrame(7, 0, null, request));
    }

    private static void assertRefused(Api<?, ?> api, ByteBuffer frame, String message) {
        assertThatThrownBy(() -> Frames.readRequest(api, frame))
                .isInstanceOf(ProtocolException.class)
                .hasMessage(message);
    }
}
