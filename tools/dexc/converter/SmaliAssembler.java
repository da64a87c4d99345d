import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.antlr.runtime.CommonTokenStream;
import org.antlr.runtime.RecognitionException;
import org.antlr.runtime.tree.CommonTreeNodeStream;
import org.jf.dexlib2.Opcodes;
import org.jf.dexlib2.writer.builder.DexBuilder;
import org.jf.dexlib2.writer.io.MemoryDataStore;
import org.jf.smali.smaliFlexLexer;
import org.jf.smali.smaliParser;
import org.jf.smali.smaliTreeWalker;
import org.jf.util.ExceptionWithContext;

/** Runs smali's stages on text in memory. */
final class SmaliAssembler implements Assembler {
  /** The first with every opcode, and with spaces in names. */
  private static final int API_LEVEL = 30;

  private final DexBuilder builder = new DexBuilder(Opcodes.forApi(API_LEVEL));

  @Override
  public byte[] assemble(List<Source> sources) throws IOException {
    for (Source source : sources) {
      try {
        if (!add(source)) {
          throw new ConversionException(source.path() + ": smali failed");
        }
      } catch (RecognitionException | ExceptionWithContext error) {
        throw new ConversionException(source.path() + ": " + error.getMessage());
      }
    }
    MemoryDataStore dex = new MemoryDataStore();
    try {
      builder.writeTo(dex);
    } catch (ExceptionWithContext error) {
      throw new ConversionException("smali: " + error.getMessage());
    }
    return dex.getData();
  }

  private boolean add(Source source) throws RecognitionException {
    smaliFlexLexer lexer = new smaliFlexLexer(new StringReader(source.text()), API_LEVEL);
    lexer.setSourceFile(source.path().toFile());
    CommonTokenStream tokens = new CommonTokenStream(lexer);
    smaliParser parser = new smaliParser(tokens);
    parser.setApiLevel(API_LEVEL);
    CommonTreeNodeStream tree = new CommonTreeNodeStream(parser.smali_file().getTree());
    if (lexer.getNumberOfSyntaxErrors() + parser.getNumberOfSyntaxErrors() > 0) {
      return false;
    }
    tree.setTokenStream(tokens);
    smaliTreeWalker walker = new smaliTreeWalker(tree);
    walker.setApiLevel(API_LEVEL);
    walker.setDexBuilder(builder);
    walker.smali_file();
    return walker.getNumberOfSyntaxErrors() == 0;
  }
}
