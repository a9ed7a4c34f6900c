package dev.logwright.lab.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logwright.lab.process.LabException;
import dev.logwright.lab.process.NodeProcess;
import dev.logwright.runtime.Address;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.URI;
import java.time.Duration;

/**
 * How to reach a supervisor's {@link ControlServer}. Only the lab's owner can read the file that holds this.
 *
 * @param pid for messages; nothing is ever killed by it, since another process may have it by now
 */
record Contact(int port, String token, long pid) {
    static final int FORMAT = 1;

    private static final Duration ANSWER_PATIENCE = Duration.ofSeconds(10);
    private static final Duration WORK_PATIENCE = NodeProcess.START_PATIENCE.plus(NodeProcess.STOP_PATIENCE);

    String get(String path) throws LabException {
        return call("GET", path, ANSWER_PATIENCE);
    }

    String post(String path) throws LabException {
        return call("POST", path, WORK_PATIENCE);
    }

    /** Returns the value of the Authorization header. */
    String credentials() {
        return "Bearer " + token;
    }

    private String call(String method, String path, Duration patience) throws LabException {
        var address = new Address(InetAddress.getLoopbackAddress().getHostAddress(), port);
        int status;
        String answer;
        try {
            var http = (HttpURLConnection)
                    URI.create("http://" + address + path).toURL().openConnection(Proxy.NO_PROXY);
            http.setRequestMethod(method);
            http.setRequestProperty("Authorization", credentials());
            http.setRequestProperty("Connection", "close");
            http.setConnectTimeout((int) ANSWER_PATIENCE.toMillis());
            http.setReadTimeout((int) patience.toMillis());
            status = http.getResponseCode();
            try (InputStream body =
                    status == HttpURLConnection.HTTP_OK ? http.getInputStream() : http.getErrorStream()) {
                answer = body == null ? "the supervisor answered " + status : new String(body.readAllBytes(), UTF_8);
            }
        } catch (IOException e) {
            throw new LabException(
                    "the lab's supervisor does not answer on port " + port + " (" + e.getMessage() + "). If that goes"
                            + " on, end process " + pid + ", and the brokers will stop with it.",
                    e);
        }
        if (status != HttpURLConnection.HTTP_OK) {
            throw new LabException(answer);
        }
        return answer;
    }
}
