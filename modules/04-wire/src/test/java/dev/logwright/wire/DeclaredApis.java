package dev.logwright.wire;

import dev.logwright.wire.message.Produce;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds every API in the message package by looking, so that a new one cannot be left out of the tests. */
final class DeclaredApis {
    private DeclaredApis() {}

    static List<Api<?, ?>> all() {
        try (Stream<Path> files = Files.list(
                Path.of(Produce.class.getResource("Produce.class").toURI()).getParent())) {
            return files.map(file -> file.getFileName().toString().replace(".class", ""))
                    .filter(name -> name.matches("\\w+"))
                    .<Api<?, ?>>map(DeclaredApis::load)
                    .sorted(Comparator.comparingInt(Api::key))
                    .toList();
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Api<?, ?> load(String name) {
        try {
            Class<?> type = Class.forName(Produce.class.getPackageName() + "." + name);
            return (Api<?, ?>) type.getField("API").get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(name + " declares no API", e);
        }
    }
}
