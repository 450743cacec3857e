# The pool of the config `chat` in 8 bits, for a CPU with AVX512-VNNI and no bfloat16.
- {name: HuggingFaceTB/SmolLM3-3B, quantization: int8}
- {name: ibm-granite/granite-3.3-2b-instruct, quantization: int8}
- {name: google/flan-t5-large, quantization: int8}
