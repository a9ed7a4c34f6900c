package dev.logwright.lab.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logwright.runtime.Address;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RelayTest {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final Gate gate = new Gate();

    @Test
    void aShutGateHoldsBytesAndTheirEndUntilItOpens() throws IOException {
        try (var server = listen();
                var relay = Relay.open(0, List.of(addressOf(server)), gate);
                var client = connect(relay);
                var served = server.accept()) {
            served.getOutputStream().write(1);
            assertThat(client.getInputStream().read()).isEqualTo(1);

            gate.setShut(true);
            client.getOutputStream().write(2);
            client.shutdownOutput();
            served.setSoTimeout(200);
            assertThatThrownBy(served.getInputStream()::read).isInstanceOf(SocketTimeoutException.class);
            try (var late = connect(relay)) {
                assertThat(late.getInputStream().read())
                        .as("a new client is turned away")
                        .isEqualTo(-1);
            }

            gate.setShut(false);
            served.setSoTimeout(0);
            assertThat(served.getInputStream().readAllBytes()).containsExactly(2);
        }
    }

    @Test
    void aServerThatIsDownIsPassedOver() throws IOException {
        Address down;
        try (var gone = listen()) {
            down = addressOf(gone);
        }
        try (var server = listen();
                var relay = Relay.open(0, List.of(down, addressOf(server)), gate);
                var client = connect(relay);
                var served = server.accept()) {
            client.getOutputStream().write(7);

            assertThat(served.getInputStream().read()).isEqualTo(7);
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, LOOPBACK);
    }

    private static Address addressOf(ServerSocket server) {
        return new Address(LOOPBACK.getHostAddress(), server.getLocalPort());
    }

    private static Socket connect(Relay relay) throws IOException {
        return new Socket(LOOPBACK, relay.address().port());
    }
}
