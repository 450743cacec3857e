# Five families for one 24 GB GPU. Each takes the GPU in turn; the larger ones run in 8 bits.
# To sleep between turns, and not start again, they need about 75 GiB of main memory: see runtime.sleep_memory_gb.
- {name: vllm/Qwen/Qwen3-14B, quantization: fp8_per_tensor, max_model_len: 4096}
- {name: vllm/google/gemma-2-9b-it, quantization: fp8_per_tensor, max_model_len: 4096}
- {name: vllm/meta-llama/Llama-3.1-8B-Instruct, max_model_len: 4096}
- {name: vllm/mistralai/Mistral-7B-Instruct-v0.3, max_model_len: 4096}
- {name: vllm/microsoft/Phi-4-mini-instruct, max_model_len: 4096}
