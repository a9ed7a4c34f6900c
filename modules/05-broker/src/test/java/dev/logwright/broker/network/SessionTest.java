package dev.logwright.broker.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Clock;
import dev.logwright.runtime.Environment;
import dev.logwright.runtime.simulated.SimulatedDisk;
import dev.logwright.runtime.simulated.SimulatedLoop;
import dev.logwright.runtime.simulated.SimulatedNetwork;
import dev.logwright.testkit.Seed;
import dev.logwright.wire.Api;
import dev.logwright.wire.connection.ClientConnection;
import dev.logwright.wire.message.DeleteTopics;
import dev.logwright.wire.message.DeleteTopics.Request;
import dev.logwright.wire.message.DeleteTopics.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How connections share the loop and the heap. The handler is a stand-in, which does what the request's name says. */
class SessionTest implements Handler<Request, Response>, Clock {
    private static final Address BROKER = new Address("broker", 9092);

    private final SimulatedLoop loop = new SimulatedLoop(Seed.value());
    private final SimulatedNetwork network = new SimulatedNetwork(loop, Seed.value());
    private final List<String> served = new ArrayList<>();
    private long millisSpentWorking;

    @BeforeEach
    void listen() {
        var environment = new Environment(loop, this, new SplittableRandom(0), new SimulatedDisk(0), network);
        var sessions = new Sessions(environment, List.of(this), new ConnectionLimits(1000, 100_000, 10, 10, -1));
        loop.await(network.listen(BROKER, sessions::accept));
    }

    @Test
    void aStreamOfCostlyRequestsLetsAnotherClientInBetween() {
        ClientConnection greedy = connect();
        ClientConnection modest = connect();
        var replies = List.of(send(greedy, "costly"), send(greedy, "costly"), send(greedy, "costly"));
        loop.advance(100);
        loop.await(send(modest, "cheap"));
        replies.forEach(loop::await);

        assertThat(served).containsExactly("costly", "cheap", "costly", "costly");
    }

    @Test
    void aSmallRequestIsChargedForThePartitionsThatItWaitsOn() {
        ClientConnection first = connect();
        ClientConnection second = connect();
        var fits = send(first, "wait");
        loop.advance(100);
        assertThat(fits).isNotDone();

        var unused = send(second, "wait");
        loop.advance(100);
        assertThat(List.of(first.isOpen(), second.isOpen())).containsExactlyInAnyOrder(true, false);
    }

    @Override
    public CompletableFuture<Response> handle(Request request, Exchange exchange) {
        String kind = request.topicNames().get(0);
        served.add(kind);
        var response = new CompletableFuture<Response>();
        Runnable answer = () -> response.complete(new Response(0, List.of()));
        if (kind.equals("wait")) {
            exchange.waitsOn(300, answer);
        } else {
            millisSpentWorking += kind.equals("costly") ? 500 : 0;
            answer.run();
        }
        return response;
    }

    @Override
    public Api<Request, Response> api() {
        return DeleteTopics.API;
    }

    @Override
    public long wallMillis() {
        return loop.wallMillis();
    }

    @Override
    public long monotonicMillis() {
        return loop.monotonicMillis() + millisSpentWorking;
    }

    private ClientConnection connect() {
        return loop.await(ClientConnection.open(loop, network, BROKER, "test", 60_000));
    }

    private static CompletableFuture<Response> send(ClientConnection connection, String kind) {
        return connection.send(DeleteTopics.API, new Request(List.of(kind), 0));
    }
}
