package dev.logwright.runtime.simulated;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Address;
import dev.logwright.runtime.Chunk;
import dev.logwright.runtime.Connection;
import dev.logwright.runtime.Network;
import dev.logwright.testkit.Seed;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NetworkFaultsTest {
    private static final Address SERVER = new Address("server", 1);

    private final SimulatedLoop world = new SimulatedLoop(Seed.value());
    private final SimulatedNetwork network = new SimulatedNetwork(world, Seed.value());
    private final NetworkFaults faults = network.faults();
    private final SimulatedProcess serverProcess = new SimulatedProcess(world, "server");
    private final Network clientSide = network.join(new SimulatedProcess(world, "caller"));
    private End client;
    private End server;

    @BeforeEach
    void connect() {
        var accepted = new CompletableFuture<End>();
        world.await(network.join(serverProcess).listen(SERVER, connection -> accepted.complete(new End(connection))));
        client = new End(world.await(clientSide.connect(SERVER, 1000)));
        server = world.await(accepted);
    }

    @Test
    void aOneWayPartitionStopsOneDirectionAndNewConnectionsUntilItHeals() {
        Hold partition = faults.hold(packet -> packet.from().equals("server"));
        client.say("ping");
        server.say("pong");
        server.connection.close();
        assertThatThrownBy(() -> world.await(clientSide.connect(SERVER, 1000))).hasMessageContaining("timed out");
        client.say("anyone?");
        assertThat(server.heard).hasToString("ping<closed>");
        assertThat(client.heard).isEmpty();

        partition.release();
        world.advance(100);
        assertThat(client.heard).hasToString("pong<closed>");
    }

    @Test
    void aHeldPacketHoldsUpItsFollowersAndOutlivesItsSender() {
        Hold hold = faults.hold(packet -> packet.bytes().remaining() == 3);
        client.say("a");
        client.say("bbb");
        client.say("c");
        client.connection.close();
        hold.catchNoMore();
        world.advance(10_000);
        assertThat(server.heard).hasToString("a");
        assertThat(hold.caught()).hasSize(1);

        hold.release();
        world.advance(100);
        assertThat(server.heard).hasToString("abbbc<closed>");
    }

    @Test
    void droppingAPacketBreaksItsConnection() {
        Hold hold = faults.hold(Packet::isReply);
        client.say("question");
        server.say("answer");
        hold.drop();
        world.advance(100);
        assertThat(client.heard).hasToString("<closed>");
        assertThat(server.heard).hasToString("question<closed>");
    }

    @Test
    void aDelayedPacketIsNotOvertaken() {
        faults.setDelay(packet -> packet.bytes().remaining() == 4 ? 1000 : 0);
        client.say("slow");
        client.say("quick");
        assertThat(server.heard).isEmpty();
        world.advance(1000);
        assertThat(server.heard).hasToString("slowquick");
    }

    @Test
    void onlyTheChosenConnectionsBreak() {
        faults.breakConnections((from, to) -> from.equals("someone else"));
        client.say("still here");
        faults.breakConnections((from, to) -> from.equals("server"));
        world.advance(100);
        assertThat(server.heard).hasToString("still here<closed>");
        assertThat(client.heard).hasToString("<closed>");
    }

    @Test
    void aPausedProcessHearsNothingButItsMachineStillAcceptsConnections() {
        serverProcess.pause();
        client.say("hello");
        world.await(clientSide.connect(SERVER, 1000));
        assertThat(server.heard).isEmpty();
        serverProcess.resume();
        world.advance(100);
        assertThat(server.heard).hasToString("hello");
    }

    @Test
    void aKillClosesConnectionsAndRefusesNewOnes() {
        serverProcess.kill();
        assertThatThrownBy(() -> world.await(clientSide.connect(SERVER, 1000))).hasMessageContaining("refused");
        world.advance(100);
        assertThat(client.heard).hasToString("<closed>");
        assertThat(server.heard).isEmpty();
    }

    @Test
    void aPowerCutIsSilentUntilTheMachineIsBack() {
        serverProcess.cutPower();
        client.say("hello");
        assertThatThrownBy(() -> world.await(clientSide.connect(SERVER, 1000))).hasMessageContaining("timed out");
        assertThat(client.heard).isEmpty();

        network.join(new SimulatedProcess(world, "server"));
        world.advance(100);
        assertThat(client.heard).hasToString("<closed>");
    }

    private final class End implements Connection.Receiver {
        final StringBuilder heard = new StringBuilder();
        final Connection connection;

        End(Connection connection) {
            this.connection = connection;
            connection.start(this);
        }

        void say(String text) {
            var unused = connection.send(List.of(Chunk.of(UTF_8.encode(text))));
            world.advance(100);
        }

        @Override
        public void onBytes(ByteBuffer bytes) {
            heard.append(UTF_8.decode(bytes));
        }

        @Override
        public void onClosed() {
            heard.append("<closed>");
        }
    }
}
