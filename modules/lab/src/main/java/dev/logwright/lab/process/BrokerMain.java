package dev.logwright.lab.process;

import dev.logwright.broker.settings.InvalidSettingException;
import dev.logwright.course.Shadowing;
import dev.logwright.server.settings.ServerSettings;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The child's side of a {@link BrokerProcess}. Each argument is one setting, as {@code key=value}. */
final class BrokerMain {
    /** Halting after this loses nothing that was acknowledged: it is one more crash to recover from. */
    static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(10);

    private BrokerMain() {}

    public static void main(String[] args) {
        Parent.serve("another process is already running this broker", parent -> {
            parent.stopWithParent(SHUTDOWN_GRACE);
            Logger log = LoggerFactory.getLogger(BrokerMain.class);
            Shadowing.verify().forEach(name -> log.info("Running your {}", name));
            ServerSettings settings = settings(args);
            settings.warnings().forEach(log::warn);
            ForegroundBroker.run(settings, address -> parent.ready(address.toString()));
        });
    }

    private static ServerSettings settings(String[] args) throws LabException {
        Map<String, String> values = new TreeMap<>();
        for (String setting : args) {
            int equals = setting.indexOf('=');
            values.put(setting.substring(0, equals), setting.substring(equals + 1));
        }
        try {
            return new ServerSettings(values);
        } catch (InvalidSettingException e) {
            throw new LabException(e.getMessage(), e);
        }
    }
}
