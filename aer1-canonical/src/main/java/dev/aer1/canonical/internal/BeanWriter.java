package dev.aer1.canonical.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.Base64Variant;
import com.fasterxml.jackson.core.base.GeneratorBase;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.aer1.canonical.JsonReader;
import dev.aer1.model.json.JsonNumber;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The generator that Jackson's serializers write to. It feeds a conversion. */
final class BeanWriter extends GeneratorBase {
  final Conversion conversion;
  private final SerializerProvider provider;

  @SuppressWarnings("deprecation") // Its successor needs Jackson 2.16.
  BeanWriter(Conversion conversion, ObjectMapper mapper) {
    super(0, mapper);
    this.conversion = conversion;
    provider = mapper.getSerializerProviderInstance();
  }

  void describe(Object bean) throws IOException {
    provider.defaultSerializeValue(bean, this);
  }

  void describeKey(Object key) throws IOException {
    provider.findKeySerializer(key.getClass(), null).serialize(key, this, provider);
  }

  @Override
  public void writeObject(@Nullable Object value) {
    conversion.value(value);
  }

  @Override
  public void writeStartObject() {
    writeStartObject(null);
  }

  @Override
  public void writeStartObject(@Nullable Object source) {
    conversion.tree.open(source, true);
  }

  @Override
  public void writeFieldName(String name) {
    conversion.tree.name(name);
  }

  @Override
  public void writeEndObject() {
    conversion.tree.closeObject();
  }

  @Override
  public void writeStartArray() {
    writeStartArray(null, 0);
  }

  @Override
  public void writeStartArray(@Nullable Object source, int size) {
    conversion.tree.open(source, false);
  }

  @Override
  public void writeEndArray() {
    conversion.tree.closeArray();
  }

  @Override
  public void writeString(@Nullable String text) {
    writeObject(text);
  }

  @Override
  public void writeString(char[] text, int offset, int length) {
    writeObject(new String(text, offset, length));
  }

  @Override
  public void writeUTF8String(byte[] text, int offset, int length) {
    writeObject(new String(text, offset, length, UTF_8));
  }

  @Override
  public void writeBinary(Base64Variant variant, byte[] bytes, int offset, int length) {
    writeObject(Arrays.copyOfRange(bytes, offset, offset + length));
  }

  @Override
  public void writeNumber(int number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(long number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(float number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(double number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(BigInteger number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(BigDecimal number) {
    writeObject(number);
  }

  @Override
  public void writeNumber(String literal) {
    writeObject(new JsonNumber(literal));
  }

  @Override
  public void writeBoolean(boolean flag) {
    writeObject(flag);
  }

  @Override
  public void writeNull() {
    writeObject(null);
  }

  @Override
  public void writeRawValue(String json) {
    writeObject(JsonReader.read(json));
  }

  @Override
  public void writeRawUTF8String(byte[] text, int offset, int length) {
    _reportUnsupportedOperation();
  }

  @Override
  public void writeRaw(String fragment) {
    _reportUnsupportedOperation();
  }

  @Override
  public void writeRaw(String fragment, int offset, int length) {
    _reportUnsupportedOperation();
  }

  @Override
  public void writeRaw(char[] fragment, int offset, int length) {
    _reportUnsupportedOperation();
  }

  @Override
  public void writeRaw(char fragment) {
    _reportUnsupportedOperation();
  }

  @Override
  public void flush() {}

  @Override
  protected void _releaseBuffers() {}

  @Override
  protected void _verifyValueWrite(String what) {}
}
