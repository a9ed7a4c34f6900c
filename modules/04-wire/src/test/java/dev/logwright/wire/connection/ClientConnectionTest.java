package dev.logwright.wire.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Failures;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.Api;
import dev.logwright.wire.ProtocolException;
import dev.logwright.wire.RequestHeader;
import dev.logwright.wire.VersionRange;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.Metadata;
import dev.logwright.wire.message.Produce;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClientConnectionTest {
    private static final Address ADDRESS = new Address("broker", 9092);
    private static final long TIMEOUT = 30_000;
    private static final DeleteTopics.Request DELETE = new DeleteTopics.Request(List.of("t"), 0);
    private static final Produce.Request PRODUCE = new Produce.Request(null, (short) 0, 0, List.of());

    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final SimulatedNetwork network = new SimulatedNetwork(loop, Seed.value());
    private final ScriptedBroker broker = new ScriptedBroker();

    @BeforeEach
    void listen() {
        loop.await(network.listen(ADDRESS, broker::accept));
    }

    @Test
    void requestsArePipelinedAroundOnesThatGetNoReply() {
        ClientConnection client = loop.await(open("me"));
        var first = client.send(DeleteTopics.API, DELETE);
        loop.await(client.sendWithoutReply(Produce.API, PRODUCE));
        var second = client.send(DeleteTopics.API, DELETE);
        loop.runUntil(() -> broker.requests.size() == 3);
        assertThat(client.inFlight()).isEqualTo(2);

        answer(0);
        answer(2);

        assertThat(loop.await(second).throttleTimeMs()).isEqualTo(2);
        assertThat(first.getNow(null).throttleTimeMs()).isZero();
        loop.advance(2 * TIMEOUT);
        assertThat(client.isOpen()).as("no timer outlives its request").isTrue();
    }

    @Test
    void theHighestCommonVersionIsSent() {
        broker.served =
                List.of(Api.of(0, "Produce", new VersionRange(3, 5), 9, Produce.Request.class, Produce.Response.class));
        loop.await(loop.await(open("me")).sendWithoutReply(Produce.API, PRODUCE));
        loop.runUntil(() -> !broker.requests.isEmpty());

        assertThat(broker.requests).containsExactly(new RequestHeader(0, 5, 1, "me"));
    }

    @Test
    void aRequestThatCannotBeSentFailsAlone() {
        ClientConnection client = loop.await(open("me"));

        assertThat(failure(client.send(Metadata.API, new Metadata.Request(null, false, false, false))))
                .isInstanceOf(ProtocolException.class)
                .hasMessage("the broker at broker:9092 does not offer Metadata in version 0-9");
        assertThat(failure(client.send(DeleteTopics.API, new DeleteTopics.Request(List.of("x".repeat(40_000)), 0))))
                .isInstanceOf(IllegalArgumentException.class);

        var next = sendAndDeliver(client);
        answer(0);
        assertThat(loop.await(next).topics()).isEmpty();
    }

    @Test
    void aTimeoutEndsEverythingBehindIt() {
        ClientConnection client = loop.await(open("me"));
        var late = client.send(DeleteTopics.API, DELETE, 500);
        var behind = client.send(DeleteTopics.API, DELETE);
        loop.advance(499);
        assertThat(late).isNotDone();

        assertEnded(late, "no response to DeleteTopics within 500 ms");
        assertEnded(behind, "no response to DeleteTopics within 500 ms");
        assertEnded(client.sendWithoutReply(Produce.API, PRODUCE), "no response to DeleteTopics within 500 ms");
    }

    @Test
    void aSendThatTheBrokerNeverTakesTimesOut() {
        ClientConnection client = loop.await(open("me"));
        broker.connection.pauseReading();
        var batch = new Produce.PartitionRequest(0, Chunk.of(ByteBuffer.allocate(4_000_000)));
        var large = new Produce.Request(null, (short) 0, 0, List.of(new Produce.TopicRequest("t", List.of(batch))));

        assertThat(failure(client.sendWithoutReply(Produce.API, large)))
                .hasMessageEndingWith("could not send Produce within 30000 ms");
    }

    @Test
    void theBrokerHangingUpFailsWhatIsWaiting() {
        var waiting = sendAndDeliver(loop.await(open("me")));
        broker.connection.close();

        assertEnded(waiting, "the broker closed it");
    }

    @Test
    void aCallbackMayCloseTheConnection() {
        ClientConnection client = loop.await(open("me"));
        var closing = sendAndDeliver(client).thenRun(client::close);
        var behind = sendAndDeliver(client);
        answer(0);
        answer(1);

        assertEnded(behind, "this end closed it");
        assertThat(closing).isCompleted();
    }

    @Test
    void aResponseOutOfTurnEndsTheConnection() {
        ClientConnection client = loop.await(open("me"));
        var first = sendAndDeliver(client);
        var second = sendAndDeliver(client);
        answer(1);

        assertEnded(first, "a response to request 2 came when the one to 1 was due");
        assertEnded(second, "a response to request 2 came when the one to 1 was due");
    }

    @Test
    void aMalformedResponseFailsItsOwnRequestToo() {
        var waiting = sendAndDeliver(loop.await(open("me")));
        broker.sendHex("00000006 00000001 0000");

        assertEnded(waiting, "DeleteTopics v1 response.throttleTimeMs: the frame ends too soon");
    }

    @Test
    void aWebServerIsToldFromABroker() {
        assertEnded(openAndAnswer("48 54 54 50 2f"), "what it sent is not Kafka's protocol (frame size: 1213486160");
    }

    @Test
    void aRefusedHandshakeFailsTheOpening() {
        assertEnded(openAndAnswer("0000000a 00000000 0023 00000000"), "ApiVersions with UNSUPPORTED_VERSION");
    }

    @Test
    void aClientIdThatCannotBeSentLeavesNoConnectionBehind() {
        assertEnded(open("x".repeat(40_000)), "client id: a string of 40000 bytes");
    }

    private CompletableFuture<ClientConnection> open(String clientId) {
        return ClientConnection.open(loop, network, ADDRESS, clientId, TIMEOUT);
    }

    private CompletableFuture<ClientConnection> openAndAnswer(String hex) {
        broker.answersHandshake = false;
        var opening = open("me");
        loop.runUntil(() -> !broker.requests.isEmpty());
        broker.sendHex(hex);
        return opening;
    }

    private CompletableFuture<DeleteTopics.Response> sendAndDeliver(ClientConnection client) {
        int before = broker.requests.size();
        var response = client.send(DeleteTopics.API, DELETE);
        loop.runUntil(() -> broker.requests.size() > before);
        return response;
    }

    /** The throttle time says which request the response was meant for. */
    private void answer(int index) {
        var response = new DeleteTopics.Response(index, List.of());
        broker.send(DeleteTopics.API.responseFrame(broker.requests.get(index), response));
    }

    private Throwable failure(CompletableFuture<?> future) {
        return Failures.cause(catchThrowable(() -> loop.await(future)));
    }

    private void assertEnded(CompletableFuture<?> future, String reason) {
        assertThat(failure(future))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("the connection to broker:9092 ended: ")
                .hasMessageContaining(reason);
        loop.runUntil(() -> broker.closed);
    }
}
