package dev.logwright.lab.process;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A broker or a lab cannot do what was asked. The message gives the cause and the remedy, for the user. */
public final class LabException extends IOException {
    public LabException(@Nullable String message) {
        super(message);
    }

    public LabException(@Nullable String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
