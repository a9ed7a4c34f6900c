package dev.logwright.wire;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java record: the fields that this version has, one after the other, and then tagged fields if it is flexible. */
final class StructLayout implements Layout {
    /** A component that is on the wire, and its place among the constructor's arguments. */
    record Field(String name, int place, Method accessor, Layout layout, boolean nullable) {}

    private final Constructor<?> constructor;
    private final @Nullable Object[] defaults;
    private final List<Field> fields;
    private final boolean flexible;

    /** The defaults are the constructor's arguments, with those filled in that this version lacks. */
    StructLayout(Constructor<?> constructor, @Nullable Object[] defaults, List<Field> fields, boolean flexible) {
        this.constructor = constructor;
        this.defaults = defaults;
        this.fields = fields;
        this.flexible = flexible;
    }

    List<Field> fields() {
        return fields;
    }

    @Override
    public Object read(MessageReader in) {
        @Nullable Object[] arguments = defaults.clone();
        for (Field field : fields) {
            arguments[field.place()] = read(in, field);
        }
        if (flexible) {
            in.skipTaggedFields();
        }
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a message's record must accept whatever can be read: " + constructor, e);
        }
    }

    @Override
    public void write(MessageWriter out, @Nullable Object value) {
        for (Field field : fields) {
            write(out, field, value);
        }
        if (flexible) {
            TaggedFields.writeNone(out.room(1));
        }
    }

    private static @Nullable Object read(MessageReader in, Field field) {
        try {
            Object value = field.layout().read(in);
            if (value == null && !field.nullable()) {
                throw new ProtocolException("it cannot be null in this version");
            }
            return value;
        } catch (ProtocolException e) {
            throw e.within(field.name());
        }
    }

    private static void write(MessageWriter out, Field field, @Nullable Object struct) {
        try {
            Object value = field.accessor().invoke(struct);
            if (value == null && !field.nullable()) {
                throw new IllegalArgumentException("it cannot be null in this version");
            }
            field.layout().write(out, value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(field.name() + ": " + e.getMessage(), e);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot call " + field.accessor(), e);
        }
    }
}
