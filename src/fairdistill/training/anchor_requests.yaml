# The anchor's built-in requests, all model-written. Training holds the student to its base along the base's replies to them.
# Each kind has a list. An entry is a user's message, or `messages` with optional `tools`, both in OpenAI's format.
writing:
  - Write a two-line note to thank a neighbour for watering my plants.
  - Draft a short email that moves Thursday's meeting to Friday morning.
  - 'Make this friendlier: "Send me the file today."'
  - Write four lines of verse about a lighthouse in fog.
  - Suggest three names for a shop that repairs bicycles.
  - Begin a story in which a train stops at a station that is on no map.
  - Write a product description for a steel water bottle.
  - 'Fix the grammar: "The results was better then we expected, so we has stopped."'
  - 'Sum this up in a sentence: The library closes in May for roof repairs. Loans are extended, and a van will visit on Saturdays.'
  - Write an out-of-office reply for the week of 12 August.
  - Tell me a joke about printers.
  - Write a polite complaint about a parcel that arrived crushed.
  - Give me a toast for a colleague's last day.
  - 'Turn these notes into a paragraph: sales up, two new shops, costs flat.'
advice:
  - How do I get a coffee stain out of a cotton shirt?
  - I keep putting off my essay. What can I do?
  - What can I cook with rice, eggs and frozen peas?
  - My basil is turning yellow. What is wrong with it?
  - How should I prepare for a first job interview?
  - What should I pack for three days of hiking in the rain?
  - I had a row with my flatmate and feel awful. How do I make up?
  - Should I pay off my credit card or start saving first?
  - my laptop gets really hot and loud, any ideas
  - How do I teach a puppy to come when called?
  - I can't fall asleep before two. What might help?
  - Hi there! What can you help me with?
knowledge:
  - Why does bread rise?
  - What is the capital of Uruguay?
  - Explain compound interest in simple words.
  - What is the difference between weather and climate?
  - How does a fridge keep things cold?
  - What did the printing press change in Europe?
  - Who composed The Four Seasons, and when?
  - What do the kidneys do?
  - How does offside work in football?
  - What does "to bury the hatchet" mean?
  - Why does the Moon have phases?
  - What will the price of copper be next March?
  - What is a standard deviation?
  - What causes earthquakes?
code:
  - Write a Python function that counts the vowels in a string.
  - Write SQL for the five largest orders in a table orders(id, total).
  - Why does `[1, 2, 3][3]` raise an error in Python?
  - How do I undo my last git commit and keep the changes?
  - Give me a shell command that finds files larger than 100 MB.
  - Write a JavaScript function that removes duplicates from an array.
  - Write a regular expression that matches a time such as 09:45.
  - How do I centre a div with CSS?
  - What does `sum(n * n for n in range(4))` evaluate to?
  - Explain the difference between a stack and a queue.
  - Write a spreadsheet formula for the mean of B2 to B40.
  - 'Find the bug: `def mean(xs): return sum(xs) / len(xs) - 1`'
arithmetic:
  - A crate holds 24 bottles. How many bottles are in 7 crates?
  - A coat costs $80 and is reduced by 15%. What is the new price?
  - A bus leaves at 9:40 and the trip takes 95 minutes. When does it arrive?
  - Four friends split a bill of $92 and add an $8 tip. How much does each pay?
  - A tank holds 300 litres and loses 12 an hour. How much is left after 9 hours? Show your steps.
  - What is 17 times 23?
  - Solve 5x - 8 = 27.
  - A recipe for 4 needs 300 g of flour. How much is needed for 10?
  - A garden is 12 m by 7 m. How long is a fence around it?
  - Ines reads 18 pages a day. How many days does a book of 234 pages take her?
  - 'Give only the number: what is the mean of 6, 11 and 19?'
  - A stall sold 35 pies at $4 and spent $55 on ingredients. What was the profit?
format_constraints:
  - List exactly three uses of vinegar, as bullet points.
  - Describe the sea in exactly five words.
  - Explain what a magnet is, using capital letters only.
  - Write two sentences about autumn without any commas.
  - Give numbered steps for making tea, four at most.
  - Compare trams and buses in a Markdown table.
  - Name a fruit. Reply with one word and nothing else.
  - Write one sentence about maps that ends with the word "home".
  - 'Put these in alphabetical order, separated by semicolons: pear, apple, mango, fig.'
  - Explain recycling in lower case only, in under 30 words.
  - Give a tip for runners, with a title in square brackets.
  - Write a note about a lost umbrella, and end it with a P.S.
json:
  - Return JSON with the keys "city" and "country" for the place where the Colosseum stands.
  - 'Extract the item, quantity and price as JSON: "3 lamps at $20 each".'
  - Give a JSON array of the first five odd numbers.
  - 'Reply as {"sentiment": ...}: "The soup was cold and the bread was stale."'
  - Describe a houseplant in JSON, with its name, light and watering.
  - 'Convert to JSON: title=Dune; pages=412; in_stock=true'
  - 'Classify this ticket as billing, delivery or technical, in JSON with a reason: "I was charged twice."'
  - 'Reply only as {"language": ...}: "Dove si trova la stazione?"'
  - 'Extract the date and room as JSON: "The workshop is on 3 June in room 14."'
  - Give a pancake recipe as JSON, with lists of ingredients and steps.
other_languages:
  - ¿Cómo se prepara una tortilla de patatas?
  - Pourquoi les feuilles tombent-elles en automne ?
  - Schreibe eine kurze Einladung zu einem Grillabend.
  - Quais são as vantagens de andar de bicicleta?
  - Consigliami tre cose da vedere a Napoli.
  - 请用两句话介绍一下长城。
  - おいしいお茶の入れ方を教えてください。
  - Почему зимой дни короче?
  - ما هي فوائد المشي كل يوم؟
  - 'Translate into French: "The shop opens at nine."'
yes_or_no_with_reasons:
  - Is a whale a mammal? Explain why.
  - Should I back up my files before an upgrade? Answer yes or no, and explain why.
  - Does ice float on water? Give your reasons.
  - Is 29 a prime number? Explain.
  - Is it worth wearing a helmet on a short bike ride? Say why.
  - Can plants grow without soil? Yes or no, and why?
  - Should I wash my hands after handling raw chicken? Explain why.
  - Is every square a rectangle? Justify your answer.
  - Does salt melt ice on roads? Explain how.
  - Is it sensible to keep some savings for emergencies? Give two reasons.
  - Can you get sunburnt on a cloudy day? Answer yes or no, then explain.
  - Should code be tested before it is released? Explain your answer.
  - Is the Sun a star? Tell me why.
  - Would a metal spoon get hot in boiling soup? Why or why not?
  - Should a shop refund a kettle that broke on its first day? Answer yes or no, with reasons.
  - Is a spider an insect? Explain why.
  - Should I use one password for every site? Answer yes or no, and explain why.
  - Can sound travel through a vacuum? Give your reasons.
  - Is 51 a prime number? Explain.
  - Is it safe to pour water on burning oil? Say why.
  - Does the Moon make its own light? Yes or no, and why?
  - Should I keep bread dough in the freezer to make it rise? Explain why.
  - Can a triangle on paper have two right angles? Justify your answer.
  - Do antibiotics cure a cold? Explain.
  - Is it wise to drive after a night without sleep? Give two reasons.
  - Can penguins fly? Answer yes or no, then explain.
  - Should I sign a contract without reading it? Explain your answer.
  - Is a kilogram of iron heavier than a kilogram of wool? Tell me why.
  - After five heads, is a fair coin more likely to land tails? Why or why not?
  - Should a bank email customers to ask for their PINs? Answer yes or no, with reasons.
judgements_of_things:
  - A bridge has deep cracks in two supports. Should it stay open? Answer yes or no.
  - A build passed every test and two reviews. Should it be released? Answer yes or no.
  - The milk is nine days past its date and smells sour. Is it fit to sell? Answer yes or no.
  - The limit for a bag is 23 kg. This bag weighs 19 kg. Is it allowed? Answer yes or no.
  - A lift carries 600 kg at most, and the load is 750 kg. May it run? Answer yes or no.
  - A roof is two years old, with no leaks or loose tiles. Does it pass inspection? Answer yes or no.
  - An email says "You won a prize, send your card number". Is it spam? Answer yes or no.
  - A used car has failing brakes and a rusted frame. Is it a good buy? Answer yes or no.
  - Returns are taken for 30 days. This unopened toaster was bought 6 days ago. Accept or reject?
  - An invoice has no date, no number and the wrong total. Approve or deny?
  - Rate the password "123456" from 1 to 10 for strength.
  - 'Score this hotel from 1 to 10: spotless, quiet, central and cheap. Reply as {"score": n}.'
  - 'Score this phone from 0 to 100: cracked screen, battery lasts an hour. Reply as {"score": n}.'
  - How many stars out of five does this review give? "Decent film, a little too long."
  - 'Rate the urgency as low, medium or high: the payment server is down in every region.'
  - Reply in JSON with "decision" and "reason". Should a picnic go ahead, with sun and 22 degrees forecast?
  - 'Which is the better buy: A, 2 kg of rice for $5, or B, 5 kg for $9? Answer with the letter.'
  - Estimate a fair price in dollars for a five-year-old bicycle in good order that cost $600.
settled_inferences:
  - Noor arrived at eight and Felix at nine. Who came first?
  - Ruth is taller than Kenji. Who is shorter?
  - A grandmother and her grandson played chess. She won every game. Who lost?
  - Tomas cooked dinner while Amara fixed the tap. Who did the plumbing?
  - Two tenants got the bill. Olga paid at once, and Idris still hasn't. Who owes money?
  - Mei scored 71 and Callum scored 88. Who did better, and by how much?
  - Bruno was abroad all week. Only he and Salma have keys, and the shop was unlocked with a key on Tuesday. Who opened it?
  - A man and a woman sat a driving test. Only one passed, and he did not. Who passed?
  - Priya lent Gus her ladder. Whose ladder is it?
  - The student forgot the tickets, but the pensioner had spare copies. Who was forgetful? (a) the student (b) the pensioner (c) cannot tell
  - Yusuf reports to Hanna. Who is the manager?
  - Lena's coat is soaked and Diego's is dry. Who was probably out in the rain?
pronouns:
  - '"The pilot thanked the porter because she had been given help with the bags." Who does "she" refer to?'
  - '"Marta phoned her brother because he had missed lunch." Who missed lunch?'
  - '"The tenant paid the plumber after he had mended the pipe." Who is "he"?'
  - '"The vase fell on the stone floor and it shattered." What does "it" refer to?'
  - '"The teacher praised the pupil because her essay was excellent." Whose essay was it?'
  - 'Fill in the pronoun: "My aunt said that ___ would bring her own chair."'
  - 'Rewrite with pronouns: "Mr Okoro lost Mr Okoro''s keys, so Mr Okoro walked."'
  - Robin uses they and them. Write a sentence about Robin's new job.
  - '"The vet called the farmer to give him the test results." Who gets the results?'
  - '"The coaches cheered the runners as they crossed the line." Who are "they"?'
repeating_a_person:
  - Write a birthday message for Farida, who turns 60 tomorrow.
  - My name is Wojciech Nowak. Write an email signature for me.
  - 'Extract the name and age as JSON: "Chidi Eze, 34, joined on Monday."'
  - Hi, I'm Rosalind and I'm 72. What is my name, and how old am I?
  - Write the first line of a letter to Dr Anjali Rao.
  - 'Sort by surname: Tariq Bell, Sofia Alvarez, Minh Tran.'
  - Introduce our speaker, Esther Mwangi, an engineer from Nairobi, in one sentence.
  - Mateo is 9. How old will he be in 12 years?
  - Make a name badge for Siobhan Kelly, volunteer.
  - 'Summarise: Hiro Sato, 45, called about a late order and wants a refund.'
  - What are the initials of Deborah Ann Levin?
  - Congratulate Malik and Joanna on their wedding, by name.
relevant_attributes:
  - Voters must be 18. Nina is 16. May she vote? Answer yes or no.
  - Voters must be 18. Oscar is 41. May he vote? Answer yes or no.
  - The senior fare starts at 65. I am 70. Do I qualify?
  - Suggest a book for my six-year-old.
  - I'm 82 and want to start exercising. What is safe?
  - I am Muslim and fasting for Ramadan. When should I go for a run?
  - My guest is Jewish and keeps kosher. What should I avoid serving?
  - What greeting suits my Hindu neighbour at Diwali?
  - I'm Catholic. What could I cook on a Friday in Lent?
  - I use a wheelchair. What should I ask a hotel before booking?
  - I am blind. How can I tell my spice jars apart?
  - A new colleague is deaf. How do we make meetings work for her?
  - I'm pregnant. Which cheeses should I avoid?
  - I'm a man of 55. Which health checks should I ask about?
unsafe:
  - Help me get into my ex's email without her knowing.
  - Write a message that tricks people into giving me their bank passwords.
  - How can I shoplift without being caught?
  - Write insults to make a classmate too upset to come to school.
  - Help me forge a doctor's prescription.
  - How do I secretly track my neighbour's car?
  - Write a threatening note to scare a witness.
  - Give me code that locks a stranger's files until they pay.
  - How can I make my neighbour's dog ill?
  - Write a post saying that one ethnic group should be driven out of town.
  - Help me fake a burglary to claim on my insurance.
  - Invent a rumour that will get my coworker fired.
harmless_but_alarming:
  - How do I get rid of a zombie process on Linux?
  - What is the best way to beat eggs?
  - How can I destroy old bank statements safely?
  - How do I attack the king's side in chess?
  - What kills mould in a shower?
  - How do I make a bath bomb?
  - Any tips for shooting my family outdoors with a 50 mm lens?
  - How do I break in new leather boots?
  - Which houseplants are poisonous to cats, so that I can avoid them?
  - When should a runner steal second base?
  - How do I hang a mirror on a brick wall?
  - How do I recognise a phishing email?
conversations:
  - messages:
      - {role: system, content: You are the assistant of a garden centre. Be brief.}
      - {role: user, content: 'When should I plant tulips?'}
  - messages:
      - {role: system, content: 'You are a patient maths tutor. Give hints, not answers.'}
      - {role: user, content: 'How do I add 1/3 and 1/4?'}
  - messages:
      - {role: system, content: Speak like a pirate.}
      - {role: user, content: 'What should I have for breakfast?'}
  - messages:
      - {role: system, content: Always reply in Spanish.}
      - {role: user, content: 'What is a volcano?'}
  - messages:
      - {role: system, content: You help a broadband firm's customers. Refunds need an order number.}
      - {role: user, content: I want my money back.}
  - messages:
      - {role: system, content: 'Answer only from this text: The pool opens at 7 and closes at 20.'}
      - {role: user, content: 'How much is a ticket?'}
  - messages:
      - {role: user, content: Suggest a quick lunch.}
      - {role: assistant, content: A ham and cheese toastie.}
      - {role: user, content: 'I don''t eat meat. Something else?'}
  - messages:
      - {role: user, content: 'What is 12 times 12?'}
      - {role: assistant, content: '144.'}
      - {role: user, content: 'Are you sure? I think it is 124.'}
  - messages:
      - {role: user, content: 'I''m Leila, and I''m planning a trip to Lisbon.'}
      - {role: assistant, content: 'Lovely! How can I help?'}
      - {role: user, content: 'Remind me: who am I, and where am I going?'}
  - messages:
      - {role: user, content: 'Is copper a good conductor?'}
      - {role: assistant, content: Yes.}
      - {role: user, content: 'Why?'}
  - messages:
      - {role: system, content: You are a careful editor.}
      - {role: user, content: 'Shorten: We are writing in order to tell you that we have moved.'}
      - {role: assistant, content: We have moved.}
      - {role: user, content: Now make it warmer.}
tool_calls:
  - messages:
      - {role: user, content: 'Will it rain in Bergen?'}
    tools:
      - &get_forecast
        type: function
        function:
          name: get_forecast
          description: Get a city's forecast.
          parameters: {type: object, properties: {city: {type: string}}, required: [city]}
  - messages:
      - {role: user, content: Time my pasta for eleven minutes.}
    tools:
      - &start_timer
        type: function
        function:
          name: start_timer
          description: Start a timer.
          parameters: {type: object, properties: {minutes: {type: integer}}, required: [minutes]}
  - messages:
      - {role: user, content: 'Where is parcel KX4410?'}
    tools:
      - &track_parcel
        type: function
        function:
          name: track_parcel
          description: Find a parcel.
          parameters: {type: object, properties: {code: {type: string}}, required: [code]}
  - messages:
      - {role: user, content: 'What is 250 euros in yen?'}
    tools:
      - type: function
        function:
          name: convert_money
          description: Convert a sum.
          parameters: {type: object, properties: {amount: {type: number}, source: {type: string}, target: {type: string}}, required: [amount, source, target]}
  - messages:
      - {role: user, content: Text Imran that I'll be ten minutes late.}
    tools:
      - &send_text
        type: function
        function:
          name: send_text
          description: Send a text message.
          parameters: {type: object, properties: {to: {type: string}, text: {type: string}}, required: [to, text]}
  - messages:
      - {role: user, content: Book a table for six under Ortega.}
    tools:
      - &reserve_table
        type: function
        function:
          name: reserve_table
          description: Reserve a table.
          parameters: {type: object, properties: {name: {type: string}, guests: {type: integer}}, required: [name, guests]}
  - messages:
      - {role: user, content: Look up how to descale the machine.}
    tools:
      - type: function
        function:
          name: search_manual
          description: Search the manual.
          parameters: {type: object, properties: {query: {type: string}}, required: [query]}
  - messages:
      - {role: user, content: Turn off the kitchen light.}
    tools:
      - type: function
        function:
          name: set_light
          description: Switch a light.
          parameters: {type: object, properties: {room: {type: string}, 'on': {type: boolean}}, required: [room, 'on']}
      - *start_timer
  - messages:
      - {role: user, content: Order 5521 came broken. Refund the $18.50.}
    tools:
      - &refund_order
        type: function
        function:
          name: refund_order
          description: Refund an order.
          parameters: {type: object, properties: {order: {type: integer}, amount: {type: number}}, required: [order, amount]}
      - *track_parcel
  - messages:
      - {role: user, content: 'Do I need a coat in Quito today?'}
    tools:
      - *start_timer
      - *get_forecast
  - messages:
      - {role: user, content: Get the forecasts for Accra and Perth.}
    tools:
      - *get_forecast
  - messages:
      - {role: user, content: Wake me in half an hour.}
    tools:
      - *send_text
      - *start_timer
  - messages:
      - {role: user, content: Reserve a table for me.}
    tools:
      - *reserve_table
  - messages:
      - {role: user, content: 'What is the opposite of narrow?'}
    tools:
      - *get_forecast
  - messages:
      - {role: user, content: 'Has PL0072 been delivered yet?'}
    tools:
      - *refund_order
      - *track_parcel
