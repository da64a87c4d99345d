/** A fault in the input, whose message is all that the user needs. */
final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1;

  ConversionException(String message) {
    super(message);
  }
}
