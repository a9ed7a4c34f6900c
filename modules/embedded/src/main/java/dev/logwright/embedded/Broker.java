package dev.logwright.embedded;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.runtime.Address;
import dev.logwright.server.process.RunningServer;
import dev.logwright.server.settings.ServerSettings;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One broker, running or not. It keeps its folder and its port, so that clients find it again after a restart. */
final class Broker {
    private final int id;
    private final Map<String, String> settings;
    private Address address = new Address("127.0.0.1", 0);
    private @Nullable RunningServer server;

    Broker(int id, Path folder, Map<String, String> shared) {
        this.id = id;
        settings = new TreeMap<>(shared);
        settings.put("broker.id", String.valueOf(id));
        settings.put("log.dirs", folder.resolve("broker-" + id).toString());
    }

    int id() {
        return id;
    }

    Address address() {
        return address;
    }

    boolean isRunning() {
        return server != null;
    }

    void start() {
        settings.put("listeners", "PLAINTEXT://" + address);
        server = RunningServer.start(checkedSettings());
        address = server.address();
    }

    void stop() {
        takeServer().close();
    }

    void kill() {
        RunningServer killed = takeServer();
        killed.kill();
        // If a bug had stopped it already, the test should hear of that.
        killed.awaitStop();
    }

    private RunningServer takeServer() {
        RunningServer taken = server;
        if (taken == null) {
            throw new IllegalStateException("broker " + id + " is not running");
        }
        server = null;
        return taken;
    }

    /** Nobody reads a passing test's log, so a setting that would only earn a warning is refused. */
    private ServerSettings checkedSettings() {
        ServerSettings checked;
        try {
            checked = new ServerSettings(settings);
        } catch (InvalidSettingException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        if (!checked.warnings().isEmpty()) {
            throw new IllegalArgumentException(String.join("\n", checked.warnings()));
        }
        return checked;
    }
}
