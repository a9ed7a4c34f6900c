package dev.logwright.cli.zookeeper;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logwright.broker.settings.InvalidSettingException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The file in which ZooKeeper keeps a member's number, beside its data. */
final class MyId {
    private static final String NAME = "myid";

    private MyId() {}

    /** Returns the member's number. One member must never vote with the data of another. */
    static int find(Path dataDir, @Nullable Integer given) throws IOException {
        Path file = dataDir.resolve(NAME);
        if (!Files.exists(file)) {
            if (given == null) {
                throw new InvalidSettingException("say which server this is, with --id or in " + file);
            }
            return given;
        }
        String text = Files.readString(file, ISO_8859_1).strip();
        if (!text.matches("[0-9]{1,3}")) {
            throw new InvalidSettingException(file + " must hold this server's number in ASCII and nothing else");
        }
        int stored = Integer.parseInt(text);
        if (given != null && given != stored) {
            throw new InvalidSettingException(
                    "--id is " + given + ", but " + file + " says that this is server " + stored);
        }
        return stored;
    }

    static void record(Path dataDir, int id) throws IOException {
        if (!Files.exists(dataDir.resolve(NAME))) {
            Files.writeString(dataDir.resolve(NAME), id + "\n", ISO_8859_1);
        }
    }
}
